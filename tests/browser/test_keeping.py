"""Moves that have not been answered: where they survive, what is said, and who sees them."""

import json
import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.play.loaded import Play
from tests.browser.actions import Line, everything_stored, press, type_moves, wait_for_the_worker
from tests.browser.conftest import CHROMIUM, QUIET
from tests.browser.script_errors import note_errors
from tests.browser.table_driver import Table
from tests.factories import (
    SESSION_COOKIE,
    attempt,
    begin_now,
    casual,
    do,
    make_daily,
    make_finishable,
    make_race,
    make_user,
    run_out,
)
from tests.processes import kill, started_with
from tests.reference import solution
from tests.servers import need_program, wait_until
from tests.sockets import GameSocket


def cut_off_at(page, play):
    """Opens the table of `play`, and cuts its socket."""
    line = Line(page)
    page.emulate_media(reduced_motion="reduce")
    page.goto(play.game.get_absolute_url())
    table = Table(page)
    line.cut()
    return table, line


def reload(page):
    page.reload()
    return Table(page, offline=True)


def test_ten_moves_of_a_daily_survive_a_reload_and_the_player_is_warned(page, sign_in):
    player = sign_in(page, "ada", chosen_preferences={"autoplay": False})
    table, line = cut_off_at(page, do(attempt(player, make_daily()), *solution(7)[:5]))
    type_moves(page, solution(7)[5:15])

    table = reload(page)

    expect(table.moves).to_have_text("15")
    expect(table.link_status).to_contain_text("Moves count only once they arrive. 10 moves waiting")
    line.mend()
    assert table.stored_state()["moves"] == 15
    expect(table.link_status).to_be_hidden()


@pytest.mark.slow
def test_they_survive_the_browser_being_killed(browser, server, sign_in, tmp_path):
    errors = []

    def launch():
        context = browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=need_program(*CHROMIUM), args=QUIET, base_url=server.url
        )
        note_errors(context, errors)
        return context.new_page()

    page = launch()
    play = casual(sign_in(page, "ada"))
    table, _ = cut_off_at(page, play)
    type_moves(page, ["1a", "2b", "3c"])
    table.wait_until_kept()
    processes = started_with(str(tmp_path))
    assert processes
    kill(processes)

    page = launch()
    sign_in(page, "ada")
    page.goto(play.game.get_absolute_url())
    assert Table(page).stored_state()["moves"] == 3
    page.context.close()
    assert errors == []


@pytest.mark.slow
def test_a_second_tab_carries_on_with_them_and_the_first_can_take_them_back(page, sign_in):
    first, line = cut_off_at(page, casual(sign_in(page, "ada")))
    first.drag("1a")

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    second = Table(other_tab, offline=True)
    second.drag("2b")
    second.wait_until_kept()
    first.button("Play here").click()
    expect(first.moves).to_have_text("2")
    first.drag("3c")
    line.mend()

    assert first.stored_state()["moves"] == 3
    expect(second.dialog("This game is open somewhere else")).to_be_visible()


def test_when_another_device_has_played_on_it_says_how_many_were_lost_until_read(page, sign_in):
    table, line = cut_off_at(page, play := casual(sign_in(page, "ada")))
    type_moves(page, ["1a", "2b", "3c"])
    do(play, "8d")
    line.mend()

    said = "3 moves that you made here did not count. The game had been continued on another"
    for _ in range(2):
        expect(table.dialog("Some moves were not stored")).to_contain_text(said)
        table.wait_until_kept()
        page.reload()
    press(page, "OK")
    assert table.position() == play.history.position
    table.wait_until_kept()
    reload(page).wait_until_saved()
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.slow
def test_another_page_finds_that_out_without_disturbing_the_other_device(page, sign_in, server):
    table, line = cut_off_at(page, play := casual(sign_in(page, "ada")))
    table.drag("1a")
    table.wait_until_kept()
    page.goto("about:blank")
    other_device = GameSocket(server, play.game)
    other_device.do("8d")
    line.mend()

    page.goto("/help/")

    expect(page.get_by_text("Deal 1: 1 move that you made here did not count.")).to_be_visible()
    assert other_device.do("7c")["moves"] == 2


@pytest.mark.slow
def test_when_time_has_run_out_any_page_says_so(page, sign_in):
    race, plays = make_race(sign_in(page, "ada"), make_user("ben"))
    begin_now(race)
    table, line = cut_off_at(page, plays[0])
    type_moves(page, ["1a", "2b"])
    table.wait_until_kept()
    page.goto("about:blank")
    run_out(race)
    line.mend()

    said = "2 moves that you made here did not count. Time ran out before they arrived."
    page.goto("/help/")
    expect(page.get_by_text(f"Race: {said}")).to_be_visible()
    page.goto(plays[0].game.get_absolute_url())
    expect(table.dialog("Time ran out")).to_contain_text(said)


def test_when_the_game_has_been_deleted_it_says_so(page, sign_in):
    table, _ = cut_off_at(page, play := casual(sign_in(page, "ada")))
    table.drag("1a")
    play.game.delete()
    expect(table.dialog("Some moves were not stored")).to_contain_text("has been deleted")


@pytest.mark.slow
def test_a_pause_and_a_win_that_are_waiting_say_that_the_clock_runs(page, sign_in):
    play = make_finishable(casual(sign_in(page, "ada", chosen_preferences={"autoplay": False})))
    table, line = cut_off_at(page, do(play, "undo"))

    press(page, "Pause")
    expect(table.link_status).to_contain_text("The clock runs until the pause arrives.")
    page.keyboard.type("p")
    press(page, "Redo")
    press(page, "Auto-finish")
    expect(table.link_status).to_have_text("Won, waiting to send. The clock runs until it arrives.")
    line.mend()

    expect(table.dialog("You won")).to_contain_text("Your time includes the wait for a connection")


@pytest.mark.slow
def test_a_game_resumed_with_no_connection_is_timed_from_then(page, sign_in):
    table, line = cut_off_at(page, play := do(casual(sign_in(page, "ada")), "pause"))
    page.keyboard.type("p1a")
    expect(page.locator("#clock")).to_have_text(re.compile("0:0[3-9]"))
    line.mend()

    assert table.stored_state()["elapsed_ms"] >= 3000
    assert Play.load(play.game).history.moves == 1


@pytest.mark.slow
def test_if_nothing_can_be_stored_it_says_to_keep_the_page_open(page, sign_in):
    page.add_init_script("IDBFactory.prototype.open = () => { throw new Error('Blocked'); }")
    table, line = cut_off_at(page, casual(sign_in(page, "ada")))
    table.drag("1a")
    expect(table.link_status).to_contain_text("Keep this page open")
    line.mend()
    assert table.stored_state()["moves"] == 1


def test_signing_out_asks_about_unsent_moves_and_leaves_nothing_private(page, sign_in):
    player = sign_in(page, "ada", chosen_preferences={"felt": "wine"})
    table, _ = cut_off_at(page, play := attempt(player, make_daily()))
    table.drag("1a")
    wait_for_the_worker(page)
    page.goto("/accounts/")
    questions = []

    page.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    with page.expect_event("dialog"):
        press(page, "Sign out")
    assert play.game.pk in everything_stored(page)
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        press(page, "Sign out")

    assert questions == ["This device has 1 move still to send. Sign out, and lose it?"]
    stored = json.loads(everything_stored(page))
    assert (stored["games"], stored["local"], list(stored["cached"])) == ([], {}, ["/offline/"])
    assert not re.search(rf"\bada\b|{play.game.pk}", stored["cached"]["/offline/"])


@pytest.mark.slow
def test_when_a_session_ends_by_itself_the_moves_wait_without_the_dailys_cards(page, sign_in):
    table, line = cut_off_at(page, play := attempt(sign_in(page, "ada"), make_daily()))
    table.drag("1a")
    table.wait_until_kept()
    page.goto("about:blank")
    line.mend()
    page.context.clear_cookies(name=SESSION_COOKIE)

    page.goto("/help/")
    wait_until(lambda: '"columns"' not in everything_stored(page))
    assert '"1a"' in everything_stored(page)

    sign_in(page, "ada")
    page.goto("/")
    expect(page.get_by_text("open this game to send 1 move.")).to_be_visible()
    page.goto(play.game.get_absolute_url())
    assert Table(page).stored_position().cells[0] == play.history.position.columns[0][-1]


@pytest.mark.slow
def test_a_session_that_ends_under_an_open_table_loses_no_unsent_move(page, sign_in):
    ada = sign_in(page, "ada")
    ada.set_password("a long way home")
    ada.save()
    sign_in(page, "ada")
    table, line = cut_off_at(page, play := attempt(ada, make_daily()))
    table.drag("1a")
    table.drag("2b")
    played = table.position()
    table.wait_until_kept()
    Session.objects.all().delete()
    line.mend()

    page.get_by_role("link", name="Sign in").first.click()
    assert Play.load(play.game).history.moves == 0
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill("a long way home")
    press(page, "Sign in")

    assert Table(page).stored_position() == played


@pytest.mark.slow
def test_signing_out_with_no_connection_says_so_and_wipes_nothing(page, sign_in, outage):
    sign_in(page, "ada")
    game_id = Table.deal(page, 1).game_id
    page.goto("/accounts/")
    with outage():
        press(page, "Sign out")
        expect(page.get_by_text("You are still signed in.")).to_be_in_viewport()
        assert game_id in everything_stored(page)
