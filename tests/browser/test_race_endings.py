"""After a racer's last move: the place, the challenge and the rematch."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.play.loaded import Play
from modes.races import rooms
from tests.browser.actions import allow_clipboard, press, unfold_result
from tests.factories import as_visitor, begin_now, do, make_finishable, make_race, make_user, win

LINES = """(element) => {
  const text = new Range();
  text.selectNodeContents(element);
  return new Set([...text.getClientRects()].map((line) => line.top)).size;
}"""


@pytest.fixture
def race(page, sign_in, ada, ben):
    """The page is Cy's. Ada has won, and Ben and Cy are playing."""
    page.emulate_media(reduced_motion="reduce")
    race, _ = make_race(ada, ben, sign_in(page, "cy"))
    begin_now(race)
    win(play_of(ada), seconds=0.001)
    return race


def play_of(user):
    return Play.load(Game.objects.get(player=user))


@pytest.mark.slow
def test_the_runner_up_is_told_their_place_and_can_challenge_once_it_would_work(
    page, new_page, race, ben
):
    game = make_finishable(play_of(make_user("cy"))).game
    allow_clipboard(page)
    page.goto(game.get_absolute_url())
    press(page, "Auto-finish")
    dialog = page.get_by_role("dialog", name="You came 2nd")
    expect(dialog).to_contain_text("once everyone has finished")
    expect(page.get_by_text("You won")).to_have_count(0)
    expect(dialog).to_contain_text("Your first finished deal!")
    expect(page.locator("#rival-list strong")).to_have_text(["1st · ada", "ben", "2nd · You"])

    friend = new_page()
    friend.goto(f"/games/{game.pk}/challenge/")
    expect(friend.get_by_text("Others are still playing")).to_be_visible()
    do(play_of(ben), "resign")
    unfold_result(page)
    press(page, "Send this deal")
    press(friend, "Race the recording")
    expect(friend.get_by_role("complementary")).to_contain_text("Recording cy")

    page.reload()
    expect(dialog).to_be_visible()
    unfold_result(page)
    dialog.locator("#result-review").click()
    page.get_by_role("link", name="Back to the race").click()
    expect(page.get_by_role("heading", name="ada wins")).to_be_visible()


@pytest.mark.slow
def test_a_racer_hears_of_the_rematch_at_the_table(page, race, ada, ben):
    page.goto(race.get_absolute_url())
    panel = page.get_by_role("complementary")
    rematch = rooms.rematch(as_visitor(ada), race.pk)
    expect(panel).to_contain_text("Rematch wanted by ada.")
    do(play_of(ben), "resign")
    rooms.rematch(as_visitor(ben), race.pk)
    rooms.start_now(as_visitor(ada), rematch)
    expect(panel).to_contain_text("The rematch started without you.")


def test_the_results_page_stops_offering_a_rematch_that_has_started(page, race, ada, ben):
    for user in (ben, make_user("cy")):
        do(play_of(user), "resign")
    for user in (ada, ben):
        rematch = rooms.rematch(as_visitor(user), race.pk)
    page.goto(race.get_absolute_url())
    expect(page.get_by_text("ada and ben want a rematch.")).to_be_visible()
    rooms.start_now(as_visitor(ada), rematch)
    expect(page.get_by_text("The rematch started without you.")).to_be_visible()
    expect(page.get_by_role("button", name="Rematch")).to_have_count(0)


def test_four_racers_fit_a_phone_and_the_table_leads_to_a_rematch(page, sign_in, ada, ben):
    page.set_viewport_size({"width": 360, "height": 740})
    race, plays = make_race(sign_in(page, "cy"), ada, ben, make_user("di"))
    begin_now(race)
    win(plays[1], seconds=754)
    make_finishable(plays[2])
    do(plays[0], "resign")
    page.goto(plays[0].game.get_absolute_url())
    figures = page.locator("#rival-list small")
    expect(figures.nth(1)).to_contain_text("12:34")
    assert figures.evaluate_all("(all) => all.every((one) => one.scrollWidth <= one.clientWidth)")
    for play in plays[2:]:
        do(play, "resign")
    expect(page.get_by_role("complementary")).to_contain_text("The race is over.")
    expect(page.locator("#rival-list strong").first).to_have_text("3rd · You")
    press(page, "Rematch")
    expect(page.get_by_role("heading", name="Waiting to start")).to_be_visible()


def test_results_keep_long_names_on_one_line_and_explain_par(page, sign_in):
    page.set_viewport_size({"width": 360, "height": 640})
    names = ["a-player-with-the-longest-name", "Bartholomew_1984"]
    race, plays = make_race(sign_in(page, names[0]), make_user(names[1]))
    begin_now(race)
    for seconds, play in enumerate(plays, 1):
        win(play, seconds=seconds)
    page.goto(plays[0].game.get_absolute_url())
    unfold_result(page)
    page.get_by_text("What is par?").click()
    expect(page.get_by_text("Par is the number of moves")).to_be_visible()

    page.get_by_role("link", name="Race results").click()
    shown = page.locator("h1 .unbroken, #podium strong, #seats .name")
    expect(shown).to_have_count(5)
    for name in shown.all():
        assert name.evaluate(LINES) == 1
    whole = page.locator("#seats .name").last
    assert whole.evaluate("(it) => it.scrollWidth <= it.clientWidth")
