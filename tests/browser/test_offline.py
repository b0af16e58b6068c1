"""Playing on while the site cannot be reached: the offline table, and the games that it deals."""

import json
import re
import shutil
import signal
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.models import Game, Result
from games.play.loaded import Play
from games.solver.solving import difficulty_of
from tests.browser.actions import (
    everything_stored,
    press,
    type_moves,
    unfold_result,
    wait_for_the_worker,
)
from tests.browser.conftest import CHROMIUM, QUIET
from tests.browser.table_driver import Table
from tests.factories import casual
from tests.nginx import Nginx
from tests.reference import solution
from tests.servers import ROOT, Site, need_program, wait_until

NO_AUTOPLAY = {"chosen_preferences": {"autoplay": False}}


def deal_offline(page, number):
    page.locator("[name=deal]:visible").fill(str(number))
    with page.expect_navigation(url=re.compile("offline")):
        press(page, "Play")
    return Table(page, offline=True)


def moves_of(game):
    return Play.load(game).history.moves


@pytest.mark.slow
def test_two_games_played_while_the_server_is_stopped_are_each_stored_once(page, sign_in, outage):
    ada = sign_in(page, "ada", **NO_AUTOPLAY)
    table = Table.deal(page, 617)
    type_moves(page, solution(617)[:5])
    table.wait_until_saved()
    wait_for_the_worker(page)

    with outage():
        type_moves(page, solution(617)[5:15])
        played = table.position()
        page.reload()
        table = Table(page, offline=True)
        assert table.position() == played
        expect(table.link_status).to_contain_text("10 moves waiting to send")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Deal 617")

        table.open_menu("New game")
        table = deal_offline(page, 1)
        table.drag("1a")
        press(page, "Hint")
        expect(table.notice).to_contain_text("Hints need a connection. Legal move 1 of")
        press(page, "Undo")
        page.reload()
        table = Table(page, offline=True)
        type_moves(page, solution(1)[:-3])
        press(page, "Auto-finish")
        expect(table.dialog("You won")).to_contain_text("Waiting to send")

    unfold_result(page)
    expect(table.dialog("You won").get_by_role("link", name="Review")).to_be_visible()
    expect(table.notice).to_have_text("Deal 617: sent 10 moves.")
    page.goto("/")
    first, second = ada.games.order_by("started_at")
    assert Play.load(first).history.position == played
    assert moves_of(first) == 15
    result = Result.objects.get()
    assert (result.game, result.deal, result.unranked_reason) == (second, 1, "offline")
    assert (result.moves, result.undos) == (len(solution(1)), 1)


def test_the_site_opens_with_no_signal_and_a_game_dealt_there_goes_on_online(page, outage):
    page.emulate_media(reduced_motion="reduce")
    page.goto("/")
    wait_for_the_worker(page)

    with outage():
        press(page, "Hard")  # on a page that was already open
        table = Table(page, offline=True)
        number = int(re.search(r"\d+", page.title())[0])
        assert table.position() == numbered_deal(number)
        assert difficulty_of(table.position()) == "hard"
        table.type("1a")
        played = table.position()
        table.wait_until_kept()

        page.goto("/")
        expect(page.get_by_role("heading", name="No connection")).to_be_visible()
        page.get_by_role("link", name=f"Continue Deal {number}").click()
        assert Table(page, offline=True).position() == played

    table.wait_until_saved()
    press(page, "Hint")
    expect(table.notice).to_contain_text(re.compile("Winning move|cannot be won"))
    page.reload()
    assert Table(page).position() == played
    assert Game.objects.get().pk == table.game_id


def test_an_upload_whose_answer_is_lost_is_stored_once_with_the_moves_made_since(page, sign_in):
    ada, is_connected = sign_in(page, "ada"), False

    def lose_the_answers(route):
        if is_connected:
            route.continue_()
        else:
            route.fetch()
            route.abort()

    page.goto("/")
    page.route("**/offline-games", lose_the_answers)
    with page.expect_event("requestfailed"):
        page.goto("/offline/?new&deal=1")
    table = Table(page, offline=True)
    type_moves(page, ["1a", "2b"])
    is_connected = True

    assert table.stored_position() == play_line(numbered_deal(1), parse_line("1a 2b"))
    assert ada.games.count() == 1


@pytest.mark.slow
def test_a_game_waits_unseen_for_the_player_who_played_it(page, sign_in, outage):
    ada = sign_in(page, "ada")
    page.goto("/")
    wait_for_the_worker(page)
    with outage():
        page.goto("/help/")
        deal_offline(page, 617).type("1a")
        Table(page, offline=True)
        page.goto("about:blank")

    ben = sign_in(page, "ben")
    page.goto(casual(ben).game.get_absolute_url())
    Table(page)
    page.goto("/offline/")
    expect(page.get_by_role("listitem")).to_have_text([re.compile("^Deal 10 moves")])
    assert Game.objects.count() == 1

    sign_in(page, "ada")
    page.goto("/")
    expect(page.get_by_text("Deal 617: sent 1 move.")).to_be_visible()
    assert moves_of(ada.games.get()) == 1


@pytest.mark.slow
def test_with_no_answer_at_all_a_kept_game_opens_and_a_new_one_is_dealt(page, server):
    table = Table.deal(page, 1)
    table.drag("1a")
    table.wait_until_saved()
    wait_for_the_worker(page)
    page.goto("/")
    home = page.context.new_page()
    home.goto("/")
    server.process.send_signal(signal.SIGSTOP)
    try:
        page.get_by_role("link", name="Continue Deal 1").click()
        expect(Table(page, offline=True).moves).to_have_text("1")
        press(home, "New game")
        expect(Table(home, offline=True).link_status).to_contain_text("Offline game")
    finally:
        server.process.send_signal(signal.SIGCONT)
    for tab in (page, home):
        Table(tab)


@contextmanager
def proxy_with_no_site(port, status):
    class Refusal(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(status)

        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_error(status)

    with ThreadingHTTPServer(("127.0.0.1", port), Refusal) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield
        finally:
            proxy.shutdown()


@pytest.mark.slow
@pytest.mark.parametrize("status", [502, 504])
def test_a_proxy_with_no_site_behind_it_counts_as_no_connection(page, server, outage, status):
    page.goto("/")
    wait_for_the_worker(page)

    with outage(), proxy_with_no_site(server.port, status):
        assert page.request.get("/").status == status
        press(page, "Play now")
        table = Table(page, offline=True)
        table.type("1a")
        played = table.position()
        table.wait_until_kept()
        page.goto("/")
        page.get_by_role("link", name="Continue Deal").click()
        assert Table(page, offline=True).position() == played

    table.wait_until_saved()
    assert Play.load(Game.objects.get()).history.position == played


@pytest.mark.slow
def test_over_https_behind_nginx_a_game_is_dealt_while_the_site_is_down(browser, server):
    nginx = Nginx()
    with Site(FREECELL_URL=nginx.url, FREECELL_PROXY_COUNT="1") as site:
        nginx.stand_before([site])
        # A service worker is refused unless the browser itself accepts the certificate.
        trusting = browser.browser_type.launch(
            executable_path=need_program("chromium-headless-shell", *CHROMIUM),
            args=[*QUIET, f"--ignore-certificate-errors-spki-list={nginx.key_hash()}"],
        )
        try:
            page = trusting.new_page(base_url=nginx.url, reduced_motion="reduce")
            page.goto("/")
            wait_for_the_worker(page)
            site.stop()
            page.goto("/help/")
            table = deal_offline(page, 1)
            type_moves(page, ["1a", "2b"])
            played = table.position()
            table.wait_until_kept()
            page.reload()
            assert Table(page, offline=True).position() == played
            site.start()
            expect(page.locator("body[data-link=online][data-saved=true]")).to_be_attached()
        finally:
            trusting.close()
            nginx.remove()

    assert Play.load(Game.objects.get()).history.position == played


@pytest.mark.slow
def test_a_game_that_is_being_sent_as_a_guest_signs_up_goes_into_the_account(page, outage):
    page.goto("/")
    wait_for_the_worker(page)
    with outage():
        page.goto("/offline/?new&deal=1")
        Table(page, offline=True).type("1a")
        Table(page, offline=True)
        page.goto("about:blank")
    held = []
    page.route("**/offline-games", lambda route: held.append(route), times=1)

    with page.expect_request("**/offline-games"):
        page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("marian")
    page.get_by_label("Password").fill("a long way home")
    page.get_by_role("button", name="Sign up").click(no_wait_after=True)
    page.wait_for_timeout(1000)
    assert not User.objects.exists()
    held[0].continue_()

    expect(page.get_by_role("link", name="Continue Deal 1")).to_be_visible()
    assert Game.objects.get().player.username == "marian"


@pytest.mark.slow
def test_leaving_an_offline_game_pauses_it_and_new_deals_do_not_push_it_out(page, outage):
    Table.deal(page, 5).type("1a")
    Table(page)
    wait_for_the_worker(page)
    with outage():
        for _ in range(7):
            page.goto("/offline/?new")
            Table(page, offline=True)
        page.get_by_role("link", name="FreeCell home").click()

        expect(page.get_by_role("link", name="Continue Deal 5", exact=True)).to_be_visible()
        games = json.loads(everything_stored(page))["games"]
        [untouched] = [game["memory"]["unanswered"] for game in games if not game["id"]]
        assert [made["command"] for made in untouched] == [{"type": "pause"}]


@pytest.mark.slow
@pytest.mark.parametrize("next_page", ["/", "/offline/", "/offline/?new&deal=3"])
def test_the_next_page_sends_every_game_that_waits_and_says_so(page, sign_in, outage, next_page):
    sign_in(page, "ada", **NO_AUTOPLAY)
    Table.deal(page, 2)
    wait_for_the_worker(page)
    with outage():
        type_moves(page, ["1a", "2b"])
        page.goto("/offline/?new&deal=1")
        Table(page, offline=True)
        type_moves(page, solution(1))
        Table(page, offline=True)
        page.goto("about:blank")

    page.goto(next_page)

    both = re.compile(r"(?=.*Deal 2: sent 2 moves\.)(?=.*Deal 1: sent your win\.)", re.DOTALL)
    expect(page.locator("body")).to_contain_text(both)
    assert Play.load(Game.objects.get(layout__number=2)).history.status == "paused"


@pytest.mark.slow
def test_a_preference_changed_with_no_connection_reaches_the_account(page, sign_in, outage):
    ada = sign_in(page, "ada", chosen_preferences={"four_colour": True})
    Table.deal(page, 1)
    wait_for_the_worker(page)
    with outage():
        page.reload()
        table = Table(page, offline=True)
        expect(table.board).to_have_class(re.compile("four-colour"))
        table.set_preference("Hide the clock", on=True)
        page.reload()
        expect(page.locator("#clock")).to_be_hidden()

    with page.expect_response("**/me/preferences"):
        table.wait_until_saved()
    ada.refresh_from_db()
    assert ada.chosen_preferences == {"four_colour": True, "hide_clock": True}


@pytest.mark.slow
def test_with_no_service_worker_moves_are_still_kept_and_sent(new_page, outage):
    page = new_page()
    page.context.add_init_script("delete Navigator.prototype.serviceWorker")
    table = Table.deal(page, 1)
    with outage():
        table.drag("1a")
        expect(table.link_status).to_be_visible()
        press(page, "New game")
        press(page, "Any deal")
        expect(table.notice).to_have_text("A new game needs a connection.")
        page.close()

    page = page.context.new_page()
    page.goto("/")
    expect(page.get_by_text("Deal 1: sent 1 move.")).to_be_visible()
    expect(page.locator("still-board .card")).to_have_count(52)
    expect(page.get_by_role("link", name="Continue Deal 1")).to_be_visible()
    assert moves_of(Game.objects.get()) == 1


@pytest.mark.slow
def test_a_new_release_replaces_the_stored_table_under_a_game(new_page, tmp_path):
    def kept_files():
        return page.evaluate("""async () => {
          const names = await caches.keys();
          const requests = names.length === 1 ? await (await caches.open(names[0])).keys() : [];
          return requests.map(({ url }) => url);
        }""")

    sources = shutil.copytree(ROOT / "static", tmp_path / "static")
    own_files = {
        "django.conf.settings.STATICFILES_DIRS": [str(sources)],
        "django.conf.settings.STATIC_ROOT": str(tmp_path / "collected"),
    }
    with Site(own_files) as site:
        page = new_page(base_url=site.url)
        table = Table.deal(page, 1)
        wait_for_the_worker(page)
        old_files = set(kept_files())
        site.stop()
        table.drag("1a")
        script = sources / "js/table/table.js"
        script.write_text(script.read_text() + 'document.body.dataset.release = "new";\n')
        site.start()

        page.context.new_page().goto("/help/")
        wait_until(lambda: (files := set(kept_files())) and files - old_files)
        table.drag("2b")
        played = table.stored_position()
        site.stop()
        page.reload()

        expect(page.locator("body[data-release=new]")).to_be_attached()
        assert Table(page, offline=True).position() == played
        assert list(json.loads(everything_stored(page))["cached"]) == ["/offline/"]
