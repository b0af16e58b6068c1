"""Deals in order, also with no signal, where the browser has to know the next one by itself."""

import re

from playwright.sync_api import expect

from accounts.visitors import Visitor
from games.engine.deals import numbered_deal
from modes.sequence.places import place_of
from tests.browser.actions import everything_stored, press, type_moves, wait_for_the_worker
from tests.browser.table_driver import Table
from tests.factories import DAILY_DEAL, attempt, do, make_daily
from tests.modes.sequence.steps import add_wins
from tests.reference import solution
from tests.servers import wait_until


def win_by_typing(page, deal):
    type_moves(page, solution(deal)[:-3])
    press(page, "Auto-finish")


def figures_in(part):
    """A list of figures, each by the first line of its name."""
    names = [name.splitlines()[0] for name in part.locator("dt").all_inner_texts()]
    return dict(zip(names, part.locator("dd").all_inner_texts(), strict=True))


def test_a_lifelong_player_brings_their_place_and_finds_their_map_figures_and_badge(
    new_page, outage
):
    make_daily()
    page = new_page(viewport={"width": 820, "height": 1180}, has_touch=True)
    page.goto("/")
    page.get_by_role("link", name="Deals in order").tap()
    page.get_by_label("My next deal is").fill("616")
    press(page, "Set my place")
    press(page, "Next: deal 616")
    table = Table(page)
    table.turn_autoplay_off()
    win_by_typing(page, 616)
    expect(page.locator("#result-progress")).to_contain_text("Game won")
    wait_for_the_worker(page)

    with outage():
        with page.expect_navigation(url=re.compile("offline")):
            press(page, "Next: deal 617")
        assert Table(page, offline=True).position() == numbered_deal(617)
        win_by_typing(page, 617)
        expect(table.dialog("You won")).to_contain_text("Waiting to send")
        expect(page.locator("#result-dialog .primary:visible")).to_have_text("Next: deal 618")
    expect(page.locator("#result-progress")).to_contain_text("Games won")

    page.goto("/")
    page.get_by_role("link", name="Sign up").tap()
    page.get_by_label("Username").fill("margaret")
    page.get_by_label("Password").fill("four free cells")
    press(page, "Sign up")
    page.get_by_role("button", name="Play Relaxed").tap()
    table = Table(page)
    expect(page.locator("#clock")).to_be_hidden()
    press(page, "Pause")
    page.locator("#paused").get_by_role("button", name="Resume").tap()
    win_by_typing(page, DAILY_DEAL)
    expect(page.locator("#result-earned")).to_contain_text("Badge: First daily")
    expect(page.locator("#result-month")).to_contain_text("6 more for bronze")
    expect(page.locator("#result-dialog .primary:visible")).to_have_text("Next: deal 618")
    assert table.stored_state()["unranked_reason"] == "relaxed"
    own = {"Games won": "3", "Win rate": "100%", "Won this week": "3"}
    assert figures_in(page.locator("#result-progress")) == own

    page.goto("/")
    assert figures_in(page.locator("#own-figures")) == own | {"Daily streak": "1"}
    page.get_by_role("link", name="Your map").tap()
    expect(page.get_by_text("You have won 2 deals.")).to_be_visible()
    page.get_by_role("link", name=re.compile("^1 to 1,000 2 won")).tap()
    page.get_by_role("link", name=re.compile("^601 to 700 2 won")).tap()
    expect(page.get_by_role("link", name=re.compile(", won$"))).to_have_text(["616", "617"])
    expect(page.get_by_role("link", name="Deal 618, untouched, you are here")).to_be_visible()
    page.goto("/players/margaret/")
    expect(page.locator("#badges img:visible").first).to_be_visible()
    badges = page.request.get("/api/v1/players/margaret/badges").json()["entries"]
    assert [badges[0]["name"], badges[-1]["name"]] == ["First win", "First daily"]
    expect(page.locator("#badges").get_by_text("First win").first).to_be_visible()


def test_the_next_deal_is_offered_won_and_skipped_with_no_signal(page, sign_in, outage):
    ada = sign_in(page, "ada", chosen_preferences={"autoplay": False, "variant": "8x2"})
    add_wins(ada, [3])
    page.goto("/map/")
    press(page, "Start with deal 1")
    Table(page)
    wait_for_the_worker(page)

    with outage():
        win_by_typing(page, 1)  # a game that the server has
        with page.expect_navigation():
            press(page, "Next: deal 2")
        table = Table(page, offline=True)
        assert table.position() == numbered_deal(2)
        win_by_typing(page, 2)
        expect(table.dialog("You won")).to_contain_text("Deals that you have won are passed over.")
        expect(page.locator("#result-dialog .primary:visible")).to_have_text("Next: deal 4")
        table.wait_until_kept()

        page.goto("/")
        with page.expect_navigation():
            press(page, "Next: deal 4")
        Table(page, offline=True).open_menu("New game")
        with page.expect_navigation():
            press(page, "Skip to deal 5")
        Table(page, offline=True)
        address = page.url
        page.goto("/")
        press(page, "Continue deal 5")
        page.wait_for_url(address)
        page.goto("about:blank")

    page.goto("/")
    expect(page.locator("#continue .primary")).to_have_text("Next: deal 5")
    wait_until(lambda: ada.results.count() == 3)
    assert place_of(Visitor(ada.pk)).number == 5

    page.goto(do(attempt(ada, make_daily()), "1a", "resign").game.get_absolute_url())
    expect(page.locator("#result-dialog .primary:visible")).to_have_text("See what went wrong")

    page.goto("/accounts/logout/")
    assert "freecell.place" in everything_stored(page)
    with page.expect_navigation():
        press(page, "Sign out")
    assert "freecell.place" not in everything_stored(page)
