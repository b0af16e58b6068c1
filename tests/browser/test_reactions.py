"""Saying "Well done!" after a race."""

from playwright.sync_api import expect

from games.play.loaded import Play
from tests.browser.accessibility import PHONE, faults
from tests.browser.actions import press
from tests.browser.table_driver import Table
from tests.factories import begin_now, do, make_race, win


def test_a_word_in_the_result_reaches_the_room_and_is_answered(new_page, sign_in):
    table, room = new_page(viewport=PHONE), new_page(viewport=PHONE)
    race, _ = make_race(sign_in(table, "ada"), sign_in(room, "ben"))
    begin_now(race)
    adas, bens = (Play.load(seat.game) for seat in race.seats.all())
    win(bens, seconds=0.001)
    table.goto(do(adas, "resign").game.get_absolute_url())
    room.goto(race.get_absolute_url())
    to_ada = room.get_by_role("group", name="Reactions to ada")
    to_ada.get_by_text("More").click()

    press(table, "Well done!")
    expect(table.get_by_role("group", name="Reactions to ben")).to_contain_text("Well done! You")
    expect(table.locator(".reactions summary", has_text="Change")).to_be_focused()
    expect(room.get_by_role("group", name="to your game")).to_contain_text("Well done! ada")
    expect(to_ada.get_by_role("button", name="Well done!")).to_be_visible()  # it has stayed open
    assert faults(room) == []
    press(room, "Thank you.")
    expect(table.get_by_role("group", name="to your game")).to_contain_text("Thank you. ben")
    assert faults(table) == []

    room.route("**/reaction", lambda route: route.fulfill(status=300))
    to_ada.get_by_text("Change").click()
    press(room, "Take it back")
    expect(to_ada).to_contain_text("That was not sent")
    table.keyboard.press("Escape")
    Table(table).set_preference("Reactions, such as", on=False)
    press(table, "Show result")
    expect(table.locator("#rival-reactions")).to_be_hidden()
