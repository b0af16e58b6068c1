"""Browsers that were last on a site of format 2 come back after it is upgraded."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import Table
from tests.reference import solution
from tests.release.dated_site import DatedSite
from tests.release.questions import ASKED_AT, SECRET_KEY
from tests.release.restore import folder_of
from tests.servers import ROOT, wait_until

KEPT = dict(map(json.loads, (folder_of(2) / "browsers.jsonl").read_text().splitlines()))

# One group, so that only one worker upgrades the site.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("upgraded site")]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The released site, on a SQLite file of its own. Serving it runs the migrations."""
    settings = {"DATABASE_URL": "", "REDIS_URL": "", "SECRET_KEY": SECRET_KEY}
    site = DatedSite(ASKED_AT, FREECELL_DATA_DIR=str(tmp_path_factory.mktemp("site")), **settings)
    restore = [sys.executable, "-m", "tests.release.restore", "2"]
    subprocess.run(restore, cwd=ROOT, env=site.options["env"], check=True)
    site.tasks.close()  # they would only keep the solver busy
    with site:
        yield site
        assert "Traceback" not in site.output, site.output


@pytest.fixture
def come_back(new_page, server):
    def come_back(name):
        origin = {"origin": server.url, **KEPT[name]["storage"]}
        state = {"cookies": KEPT[name]["cookies"], "origins": [origin]}
        page = new_page(storage_state=state, reduced_motion="reduce")
        page.clock.set_system_time(ASKED_AT)
        page.goto("/")
        return page

    return come_back


def get(page, path):
    return page.request.get(f"/api/v1/{path}").json()


def wait_for_moves(page, list_games, moves):
    """Until the server has so many moves of each deal's solution. Returns the states by deal."""

    def states_once_all_are_there():
        states = [get(page, f"games/{game_id}") for game_id in list_games()]
        is_all = sorted((game["deal"], game["moves"]) for game in states) == sorted(moves.items())
        return is_all and {game["deal"]: game for game in states}

    states = wait_until(states_once_all_are_there)
    for deal, state in states.items():
        line = get(page, f"games/{state['id']}/history")["line"]
        assert line.split() == solution(deal)[: moves[deal]]
    return states


def test_a_player_is_still_signed_in_and_all_that_was_unsent_arrives(come_back):
    page = come_back("player")

    def list_games():
        return [entry["id"] for entry in get(page, "players/eve/games")["entries"]]

    assert get(page, "me")["username"] == "eve"
    states = wait_for_moves(page, list_games, {617: 12, 4: len(solution(4)), 5: 6})
    assert (states[4]["status"], states[4]["unranked_reason"]) == ("won", "offline")
    assert states[617]["ranked"]

    page.goto(f"/games/{states[617]['id']}/")
    expect(Table(page).moves).to_have_text("12")
    expect(page.locator("html")).to_have_attribute("data-felt", "blue")
    token = next(
        cookie["value"] for cookie in KEPT["player"]["cookies"] if cookie["name"] == "csrftoken"
    )
    asking = {"data": "{}", "headers": {"X-CSRFToken": token}}
    wait_until(lambda: page.request.patch("/api/v1/me/preferences", **asking).json()["four_colour"])


def test_a_guest_still_has_their_games_and_preferences(come_back):
    page = come_back("guest")

    def list_games():
        return set(re.findall(r'href="/games/(\w{12})/', page.request.get("/games/").text()))

    states = wait_for_moves(page, list_games, {618: 12, 6: 8})
    assert get(page, "me")["username"] is None

    page.goto(f"/games/{states[6]['id']}/")
    table = Table(page)
    expect(table.moves).to_have_text("8")
    expect(page.locator("html")).to_have_attribute("data-felt", "slate")
    expect(page.get_by_label("Send safe cards home automatically")).not_to_be_checked()
