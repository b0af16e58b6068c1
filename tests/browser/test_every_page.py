"""What holds for every page: it is accessible in light and dark, and fits a phone."""

import datetime as dt
import re

import pytest

from core.languages import LANGUAGES
from games.dealing import dailies
from games.dealing.practice import start_ghost
from games.models import Flag
from staff import days
from staff.reporting import Reporter
from tests.browser.accessibility import PHONE, faults, need_axe
from tests.browser.actions import wait_for_the_worker
from tests.browser.table_driver import Table, setting
from tests.factories import (
    as_visitor,
    attempt,
    begin_now,
    casual,
    do,
    make_daily,
    make_race,
    make_room,
    make_user,
    play_streak,
    win,
)
from tests.modes.duels.steps import rated_duel
from tests.modes.tables.steps import make_table, move, win_quickly
from tests.profiles.steps import store_dailies
from tests.servers import wait_until

GUEST_PAGES = [
    "/",
    "/daily/",
    "/leaderboards/",
    "/leaderboards/ratings/",
    "/players/",
    "/live/",
    "/games/",
    "/streak/",
    "/duels/",
    "/friend/",
    "/clubs/",
    "/help/",
    "/analysis/edit/?variant=8x4&board=0000.--------.7H.......",
    "/map/",
    "/learn/",
    "/learn/cells/",
    "/privacy/",
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/password/reset/",
    "/no-such-page/",
    "/deals/0/",
    "/offline/",
    "/offline/?new",
]
PLAYER_PAGES = [
    "/",
    "/daily/",
    "/deals/1/",
    "/leaderboards/",
    "/players/rival/",
    "/players/a-player-with-the-longest-name/",
    "/players/?q=a",
    "/players/rival/play/",
    "/friend/turns/",
    "/leaderboards/ratings/",
    "/map/1-1000/",
    "/map/1-100/",
    "/import/",
    "/games/",
    "/streak/",
    "/live/",
    "/accounts/",
    "/accounts/tokens/",
    "/inbox/",
    "/reports/",
    "/players/rival/?page=1",
    "/leaderboards/streaks/",
    "/accounts/delete/",
    "/accounts/email/",
    "/accounts/password/change/",
]


@pytest.fixture
def phone(new_page):
    need_axe()
    return new_page(viewport=PHONE, reduced_motion="reduce")


@pytest.mark.slow
def test_a_guests_pages(phone):
    assert [fault for path in GUEST_PAGES for fault in faults(phone, path)] == []


@pytest.mark.slow
def test_a_players_pages(phone, sign_in):
    player, daily = sign_in(phone, "a-player-with-the-longest-name"), make_daily()
    for user in (player, make_user("rival")):
        win(attempt(user, daily), seconds=95)
    duel_id = rated_duel(make_user("rival"), player)
    do(casual(player), "1a")
    lost = do(casual(player, 9), "1a", "2b", "3c", "4d", "resign").game
    win(casual(player))
    store_dailies(player, range(7))  # for a medal
    ended = play_streak(player, "wl")[1].game
    paths = [*PLAYER_PAGES, f"/duels/{duel_id}/", f"/streak/{ended.pk}/", ended.get_absolute_url()]
    move(shared := make_table(player, make_user("rival")), 2, "1a")
    paths += ["/tables/", "/tables/won/", f"/games/{win_quickly(shared).pk}/replay/"]
    paths += [make_table(make_user("rival")).get_absolute_url()]
    found = [fault for path in paths for fault in faults(phone, path)]
    phone.goto(f"/analysis/?game={lost.pk}")
    phone.wait_for_selector(".finding", timeout=60_000)
    found += faults(phone)
    phone.get_by_role("button", name="Every move").click()
    phone.wait_for_selector("#choices[aria-busy=false] li")
    found += faults(phone)
    phone.get_by_role("button", name="Review", exact=True).click()
    phone.get_by_role("button", name="Retry from here").first.click()
    Table(phone)
    assert found + faults(phone) == []


@pytest.mark.slow
def test_the_pages_of_races_ghosts_and_spectators(phone, sign_in):
    player, rival = sign_in(phone, "ada"), make_user("rival")
    race, plays = make_race(player, rival)
    begin_now(race)
    recording = win(casual(rival), seconds=60).game
    paths = [
        make_room(player, rival).get_absolute_url(),
        race.get_absolute_url(),
        f"/games/{casual(rival).game.pk}/watch/",
        f"/games/{recording.pk}/challenge/",
        start_ghost(as_visitor(player), recording.pk).game.get_absolute_url(),
    ]
    found = [fault for path in paths for fault in faults(phone, path)]
    for play in plays:
        win(play, seconds=1)
        found += faults(phone, race.get_absolute_url())
    assert found == []


@pytest.mark.slow
def test_the_table_and_its_dialogs(phone, sign_in):
    player = sign_in(phone, "ada")
    found = faults(phone, do(casual(player), "1a").game.get_absolute_url())
    for key in ("F2", "?"):
        phone.keyboard.press(key)
        found += faults(phone)
        phone.keyboard.press("Escape")
    for sheet in ("New game", "Settings"):
        Table(phone).open_menu(sheet)
        found += faults(phone)
        phone.keyboard.press("Escape")
    assert found + faults(phone, win(casual(player)).game.get_absolute_url()) == []


@pytest.mark.parametrize("signed_in", [True, False])
def test_the_chosen_theme_holds_on_other_pages(page, sign_in, signed_in):
    if signed_in:
        sign_in(page, "ada")
    Table.deal(page, 1).open_menu("Settings")
    setting(page, "Theme").select_option("dark")
    if signed_in:
        wait_until(lambda: make_user("ada").preferences.theme == "dark")
    page.goto("/help/")
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_first_visit_is_small_and_all_from_the_site(new_page, sign_in, server, language):
    """To the table, with all that the service worker fetches for playing offline."""
    page, requests = new_page(locale=language), []
    page.context.on("requestfinished", lambda request: requests.append(request))
    response = page.goto(casual(sign_in(page, "ada")).game.get_absolute_url())
    Table(page)
    wait_for_the_worker(page)

    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 20_000 < total < 150_000
    catalogues = set(re.findall(r"/messages/([\w-]+)", " ".join(it.url for it in requests)))
    assert catalogues == {language} - {"en"}
    assert all(request.url.startswith(server.url) for request in requests)
    assert "default-src 'self'" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]


def test_the_manifest_makes_the_site_installable(page):
    page.goto("/")
    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href")).json()
    assert manifest["display"] == "standalone"
    assert {"192x192", "512x512"} < {icon["sizes"] for icon in manifest["icons"]}
    assert all(page.request.get(icon["src"]).ok for icon in manifest["icons"])


@pytest.mark.slow
def test_the_staffs_pages(phone, sign_in):
    root = sign_in(phone, "root", is_staff=True, is_superuser=True)
    Flag.objects.create(result=win(casual(root), seconds=60).game.result, evidence="Fast")
    make_daily(dailies.today() + dt.timedelta(days=1))
    days.count_due()
    Reporter(f"{'a-long-name-' * 5} 127.0.0.1:8001").report()
    phone.goto("/admin/")
    phone.get_by_text("The last run of all").click()
    found = faults(phone)
    paths = ["/admin/reports/case/", "/admin/accounts/invitation/add/"]
    assert found + [fault for path in paths for fault in faults(phone, path)] == []
