"""Duels, the inbox, and what rooms and the Live page draw."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Game
from modes.duels.models import Duel, Seek
from modes.races import rooms
from tests.browser.accessibility import PHONE, faults
from tests.browser.actions import press, set_tab_hidden, type_moves
from tests.browser.table_driver import Table
from tests.factories import as_visitor, casual, do, make_room, make_user
from tests.modes.duels.steps import end, live_duel, recording_of
from tests.servers import wait_until

NO_AUTOPLAY = {"chosen_preferences": {"autoplay": False}}


def at_the_table(page):
    page.wait_for_url("**/games/**")
    table = Table(page)
    return table, Game.objects.get(pk=table.game_id).layout.solution.split()


def give_up(page):
    press(page, "Menu")
    press(page, "Give up")
    page.get_by_role("dialog", name="Give up this game?").get_by_role(
        "button", name="Give up"
    ).click()


@pytest.mark.slow
def test_a_guest_on_a_phone_beats_a_bot_and_watches_its_replay(new_page):
    page = new_page(viewport=PHONE, reduced_motion="reduce")
    page.goto("/duels/")
    press(page, "Play anyone")
    expect(page.get_by_text("This is a bot, not a person.")).to_be_visible()
    table, line = at_the_table(page)
    panel = page.get_by_role("complementary", name="The duel")
    expect(panel).to_contain_text("Tortoise bot")
    expect(panel).to_be_in_viewport(ratio=1)
    table.turn_autoplay_off()
    strip = panel.bounding_box()
    type_moves(page, line[:-5])
    expect(panel).to_contain_text(
        re.compile("You lead by.*Last stretch", re.S), use_inner_text=True
    )
    assert (panel.bounding_box(), faults(page)) == (strip, [])
    type_moves(page, line[-5:])

    result = table.dialog("You won")
    expect(result).to_contain_text("You beat Tortoise bot")
    expect(result.get_by_role("button", name="Play again")).to_be_in_viewport()
    assert faults(page) == []
    result.get_by_role("link", name="See the duel").click()
    expect(page.locator(".chart polyline")).to_have_count(2)
    page.get_by_role("link", name="Replay: Tortoise bot").click()
    expect(page.locator(".masthead")).to_contain_text("Tortoise bot")


@pytest.mark.slow
def test_a_live_duel(new_page, sign_in):
    first, second = (new_page(reduced_motion="reduce") for _ in range(2))
    for page, name in ((first, "ada"), (second, "ben")):
        sign_in(page, name, **NO_AUTOPLAY)
        page.goto("/duels/")
    for page in (first, second):
        press(page, "Play anyone")
    (winner, line), (loser, _) = at_the_table(first), at_the_table(second)
    assert winner.position() == loser.position()
    first_home = next(count for count, move in enumerate(line, 1) if move[1] == "h")
    type_moves(second, line[:first_home])
    expect(first.locator("#duel-lead")).to_have_text("They lead by 1")
    type_moves(first, line[:-5])
    expect(second.locator("#rival-side")).to_have_class("duellist leads")
    second.reload()
    panel = second.get_by_role("complementary")
    expect(panel).to_contain_text(re.compile(r"ada\s+Rating\s+≈1500\s+Live"))
    home = sum(move[1] == "h" for move in line[:-5])
    expect(panel).to_contain_text(f"They lead by {home - 1}")
    tops = panel.locator("#rival-side [data-foundation]").evaluate_all(
        "(piles) => piles.map(({ dataset }) => 'A23456789TJQK'.indexOf(dataset.top) + 1)"
    )
    assert sum(tops) == home
    type_moves(first, line[-5:])
    expect(winner.dialog("You finished")).to_contain_text("ben has yet to finish.")
    expect(panel).to_contain_text("They won, in")
    give_up(second)

    expect(winner.dialog("You won")).to_contain_text("≈1611 +111")
    expect(loser.dialog("You lost")).to_contain_text("ada won as the only one to finish.")
    press(second, "Play again")
    expect(second.get_by_role("heading", name="Looking for a rival")).to_be_visible()
    wait_until(lambda: Seek.objects.get().socket)
    second.close()
    wait_until(lambda: Seek.objects.get().is_cancelled)
    assert Duel.objects.count() == 1


@pytest.mark.slow
def test_two_visit_at_different_times_and_the_first_finds_the_outcome_in_the_inbox(
    new_page, sign_in
):
    first, second = (new_page(reduced_motion="reduce") for _ in range(2))
    sign_in(first, "ada", **NO_AUTOPLAY)
    first.goto("/duels/")
    press(first, "Play anyone")
    table, line = at_the_table(first)
    type_moves(first, line)
    expect(table.dialog("You won")).to_contain_text("Your attempt now waits for a person")
    first.goto("/help/")

    sign_in(second, "ben")
    second.goto("/duels/")
    press(second, "Play anyone")
    expect(second.get_by_role("heading", name="You race a recording of ada")).to_be_visible()
    table, _ = at_the_table(second)
    expect(second.get_by_role("complementary")).to_contain_text(
        re.compile("ada.*Recording.*They won, in", re.S)
    )
    give_up(second)
    expect(table.dialog("You lost")).to_contain_text("≈1389 \N{MINUS SIGN}111")

    first.get_by_role("link", name="Inbox 1 unread").click()
    first.get_by_role("link", name="ben raced your attempt. You won").click()
    expect(first.get_by_text("You beat ben as the only one to finish.")).to_be_visible()
    expect(first.get_by_role("link", name="Inbox", exact=True)).to_be_visible()


@pytest.mark.slow
def test_a_challenge_from_a_profile_is_accepted_from_the_inbox(new_page, sign_in):
    first, second = new_page(), new_page(viewport=PHONE)
    sign_in(first, "ada")
    recording_of(sign_in(second, "ben"))
    first.goto("/players/")
    first.get_by_role("searchbox").fill("BE")
    press(first, "Search")
    first.get_by_role("link", name="ben", exact=True).click()
    first.get_by_role("link", name="Play ben").click()
    first.get_by_role("button", name="Take turns when you can").click()
    expect(first.get_by_role("heading", name="You challenge ben")).to_be_visible()
    found = faults(second, "/duels/") + faults(second, "/inbox/")
    second.get_by_role("link", name="ada challenged you to a duel.").click()
    found += faults(second)
    press(second, "Accept and play")
    assert at_the_table(first)[0].position() == at_the_table(second)[0].position()
    assert found == []


@pytest.mark.slow
def test_a_result_stays_unread_until_its_tab_is_looked_at(new_page, sign_in, ben):
    table, page, rival = new_page(), new_page(), new_page()
    ada, _, _ = sign_in(table, "ada"), sign_in(page, "ada"), sign_in(rival, "ben")
    game = end(ada, duel_id := live_duel(ada, ben), 60).game
    for tab, path in ((table, game.get_absolute_url()), (page, f"/duels/{duel_id}/")):
        tab.goto(path)
        expect(tab.get_by_text("ben has yet to finish.")).to_be_visible()
        set_tab_hidden(tab, True)
    rival.goto(f"/duels/{duel_id}/")
    give_up(rival)
    expect(table.locator("#duel-message")).to_contain_text("ben: Gave up")
    table.wait_for_timeout(500)
    assert not ada.notices.get().is_read
    set_tab_hidden(table, False)
    expect(table.get_by_role("dialog", name="You won")).to_be_visible()
    assert ada.notices.get().is_read


def test_a_guest_names_themselves_while_the_room_changes_and_is_removed(new_page, sign_in, ben):
    host, guest = new_page(), new_page()
    race = make_room(sign_in(host, "ada"))
    for page in (host, guest):
        page.goto(race.get_absolute_url())
    guest.get_by_label("Your name").fill("Sam")
    rooms.join(as_visitor(ben), race.pk)
    expect(guest.get_by_text("6 empty seats")).to_be_visible()
    press(guest, "Take a seat")
    host.get_by_text("Remove Guest Sam").click()
    press(host, "Remove for good")
    expect(guest.get_by_text("The host has closed this room to you.")).to_be_visible()


def test_the_live_page_keeps_its_boards_as_its_list_changes(page, ada):
    first = do(casual(ada), "1a")
    page.goto("/live/")
    boards = page.locator("live-board:has(.card)")
    expect(boards).to_have_count(1)
    do(first, "resign")
    games = {do(casual(make_user(name)), "1a").game.pk for name in ("ben", "cy")}
    expect(boards).to_have_count(2)
    assert {board.get_attribute("data-game") for board in boards.all()} == games
