"""Deals in order with no signal, where the browser has to know the next one by itself."""

from playwright.sync_api import expect

from accounts.visitors import Visitor
from games.engine.deals import numbered_deal
from modes.sequence.places import place_of
from tests.browser.actions import everything_stored, press, type_moves, wait_for_the_worker
from tests.browser.table_driver import Table
from tests.modes.sequence.steps import add_wins
from tests.reference import solution
from tests.servers import wait_until


def win_by_typing(page, deal):
    type_moves(page, solution(deal)[:-3])
    press(page, "Auto-finish")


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

    page.goto("/accounts/logout/")
    assert "freecell.place" in everything_stored(page)
    with page.expect_navigation():
        press(page, "Sign out")
    assert "freecell.place" not in everything_stored(page)
