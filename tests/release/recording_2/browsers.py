"""A scene in two real Chromiums, which are cut off from the site and then play on."""

import re

from django.utils import timezone
from playwright.sync_api import sync_playwright

from tests.browser.actions import press, type_moves, wait_for_the_worker
from tests.browser.conftest import QUIET
from tests.browser.table_driver import Table
from tests.reference import solution
from tests.release.dated_site import DatedSite
from tests.release.questions import PASSWORD
from tests.servers import find_program


def lose_the_signal():
    """Returns what each browser keeps, in the form of Playwright's `storage_state`."""
    site = DatedSite(str(timezone.now()))
    site.chores.close()
    with site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_program("chromium"), args=QUIET)
        player, guest = (browser.new_context(base_url=site.url).new_page() for _ in range(2))
        for page in (player, guest):
            page.clock.set_system_time(timezone.now())
        player.goto("/accounts/login/")
        player.locator("[name=login]").fill("eve")
        player.locator("[name=password]").fill(PASSWORD)
        with player.expect_navigation():
            player.keyboard.press("Enter")
        tables = [_begin(player, 617, "Blue felt"), _begin(guest, 618, "Slate felt")]
        site.stop()

        for table, deal in zip(tables, (617, 618), strict=True):
            type_moves(table.page, solution(deal)[5:12])
            table.wait_until_kept()
        tables[0].set_preference("Four-colour deck", on=True)
        _play_offline(player, 4, solution(4))
        _play_offline(player, 5, solution(5)[:6])
        _play_offline(guest, 6, solution(6)[:8])
        return {"player": _kept_by(player), "guest": _kept_by(guest)}


def _begin(page, deal, felt):
    table = Table.deal(page, deal)
    if (offer := page.locator("#lessons-offer [data-decline]")).count():
        offer.click()
    table.turn_autoplay_off()
    table.set_preference(felt, on=True)
    type_moves(page, solution(deal)[:5])
    table.wait_until_saved()
    wait_for_the_worker(page)
    return table


def _play_offline(page, deal, line):
    page.goto("/")
    page.locator("[name=deal]:visible").fill(str(deal))
    with page.expect_navigation(url=re.compile("offline")):
        press(page, "Deal")
    table = Table(page, offline=True)
    type_moves(page, line)
    table.wait_until_kept()


def _kept_by(page):
    """Without the port and the cookies' last days, which depend on where and when it is run."""
    state = page.context.storage_state(indexed_db=True)
    (origin,) = state["origins"]
    del origin["origin"]
    return {"cookies": [{**it, "expires": -1} for it in state["cookies"]], "storage": origin}
