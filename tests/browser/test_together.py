"""Races, ghosts and spectators."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.dealing.creating import create_game
from games.models import Game, Layout
from games.modes import Mode
from games.play.loaded import Play
from modes.races import rooms
from tests.browser.actions import allow_clipboard, clipboard, press, type_moves, unfold_result
from tests.browser.table_driver import BoardView, Table
from tests.factories import (
    as_visitor,
    attempt,
    begin_now,
    casual,
    make_daily,
    make_race,
    make_room,
    make_user,
    player_command,
    run_out,
    win,
)
from tests.reference import solution
from tests.servers import wait_until


@pytest.mark.slow
def test_two_players_and_a_spectator_go_through_a_race_and_a_rematch(new_page, sign_in):
    host, guest, spectator = (new_page(reduced_motion="reduce") for _ in range(3))
    sign_in(host, "ada", chosen_preferences={"autoplay": False})
    host.goto("/friend/")
    host.get_by_role("button", name="Race now").click()
    press(host, "Open to anyone")
    expect(host.locator("#room-terms")).to_contain_text("Open to anyone")
    press(host, "I am ready")
    guest.goto("/live/")
    guest.get_by_role("link", name="Go to the room").click()
    press(guest, "Take a seat")
    expect(host.get_by_role("listitem").filter(has_text="Guest 2")).to_contain_text("Not ready")
    spectator.goto(host.url)
    press(guest, "I am ready")

    for page in (host, guest):
        expect(page).to_have_url(re.compile("/games/"), timeout=30_000)
    winner, loser = Table(host), Table(guest)
    opening = winner.position()
    assert loser.position() == opening
    first, *rest = Game.objects.get(pk=winner.game_id).layout.solution.split()
    type_moves(host, [first])
    expect(guest.get_by_role("listitem").filter(has_text="ada")).to_contain_text("1 move")
    expect(host.locator("#watcher-count")).to_have_text("1")
    view = BoardView(spectator, "The cards of ada")
    wait_until(lambda: view.position() == winner.position())

    guest.reload()
    type_moves(host, rest)
    expect(guest.get_by_role("listitem").filter(has_text="ada")).to_contain_text("1st")
    press(guest, "Menu")
    press(guest, "Give up")
    loser.dialog("Give up this game?").get_by_role("button", name="Give up").click()
    expect(spectator.get_by_role("heading", name="ada wins")).to_be_visible()
    expect(spectator.locator(".chart polyline")).to_have_count(2)

    for page in (host, guest):
        page.get_by_role("link", name="Race results").click()
        page.wait_for_url("**/races/**")
        press(page, "Rematch")
    spectator.get_by_role("link", name="Go to the rematch").click()
    for page in (host, guest):
        expect(page).to_have_url(re.compile("/games/"), timeout=30_000)
    assert Table(host).position() == Table(guest).position() != opening
    expect(spectator.get_by_role("heading", name="The race is on")).to_be_visible()


def test_the_table_says_when_a_races_time_runs_out(page, sign_in, ben):
    race, _ = make_race(sign_in(page, "ada"), ben)
    begin_now(race)
    page.clock.install()
    page.goto(race.get_absolute_url())
    table = Table(page)
    type_moves(page, ["1a"])
    table.wait_until_saved()
    run_out(race)
    page.clock.fast_forward("15:01")
    expect(page.get_by_role("dialog", name="Time ran out")).to_be_visible()


def test_a_race_by_moves_shows_no_time_until_it_is_nearly_up(page, sign_in, ben):
    race, (_, rival) = make_race(sign_in(page, "ada"), ben, by="moves", minutes=60)
    begin_now(race)
    win(rival)
    page.clock.install()
    page.goto(race.get_absolute_url())
    panel = page.get_by_role("complementary")
    expect(panel).to_contain_text(f"1st so far · ben{rival.history.moves} moves")
    assert not re.search(r"\d:\d\d", page.locator("body").inner_text())
    expect(panel).to_contain_text("Fewest moves wins.")
    page.clock.fast_forward("55:30")
    expect(panel).to_contain_text("Under five minutes are left.")


@pytest.mark.slow
def test_a_leaderboard_row_is_raced_as_a_recording(page, sign_in, ben):
    recording = casual(ben)
    for index, move in enumerate(solution(1)):
        recording.commit(recording.judge_at(player_command(move), 1000 if index < 5 else 600_000))
    sign_in(page, "ada", chosen_preferences={"autoplay": False})
    page.emulate_media(reduced_motion="reduce")
    allow_clipboard(page)
    page.goto("/deals/1/")
    page.get_by_role("link", name="Replay").first.click()
    press(page, "Race the recording")

    table = Table(page)
    expect(page.get_by_role("complementary")).to_contain_text("Recording ben 1 home")
    type_moves(page, solution(1))
    expect(table.dialog("You won")).to_contain_text("You beat the recording by")
    expect(table.dialog("You won")).to_contain_text("not ranked")
    unfold_result(page)
    press(page, "Send this deal")
    expect(page.locator("#challenge-note")).to_contain_text("Copied.")
    assert clipboard(page) == f"{page.url}challenge/"


def test_a_challenge_on_an_open_daily_leads_to_ones_own_attempt(page, sign_in, ben):
    game = win(attempt(ben, make_daily()), seconds=95).game
    sign_in(page, "ada")
    page.goto(f"/games/{game.pk}/challenge/")
    expect(page.get_by_text("1:35.0")).to_be_visible()
    page.get_by_role("link", name="Try it yourself").click()
    press(page, "Play ranked")
    assert Game.objects.get(pk=Table(page).game_id).kind == "daily"


def test_watchers_are_told_when_the_player_opts_out(new_page, ada, ben):
    race, (own, _) = make_race(ada, ben)
    begin_now(race)
    solo, room = new_page(), new_page()
    solo.goto(f"/games/{own.game.pk}/watch/")
    room.goto(race.get_absolute_url())
    for page in (solo, room):
        expect(page.locator(".board .card").first).to_be_visible()
    User.objects.filter(pk=ada.pk).update(may_be_watched=False)
    for page in (solo, room):
        expect(page.get_by_text("This player has chosen not to be watched.")).to_be_visible()
        expect(page.locator(".board.face-down")).to_have_count(1)


def test_a_game_without_undo_offers_none(page, sign_in):
    visitor = as_visitor(sign_in(page, "ada"))
    game = create_game(visitor, Mode(kind="unheard_of", label=""), Layout.objects.numbered(1))
    page.goto(game.get_absolute_url())
    table = Table(page)
    type_moves(page, ["1a"])
    page.locator("#typed").blur()
    page.keyboard.press("Control+z")
    expect(table.notice).to_contain_text("Moves cannot be taken back in this game.")
    expect(table.button("Undo")).to_be_hidden()


@pytest.mark.slow
def test_a_watcher_who_was_cut_off_at_the_time_is_told_too(page, server, ada):
    page.goto(f"/games/{casual(ada).game.pk}/watch/")
    expect(page.locator(".board .card").first).to_be_visible()
    server.stop()
    User.objects.filter(pk=ada.pk).update(may_be_watched=False)
    server.start()
    expect(page.get_by_text("This player has chosen not to be watched.")).to_be_visible()


def test_a_live_update_leaves_the_focus_on_the_same_button(page, sign_in, ben):
    host = sign_in(page, "ada")
    race = make_room(host, ben, make_user("cy"))
    rooms.set_ready(as_visitor(host), race.pk, is_ready=True)
    page.goto(race.get_absolute_url())
    (button := page.get_by_role("button", name="Not ready")).focus()
    rooms.set_ready(as_visitor(ben), race.pk, is_ready=True)
    expect(page.get_by_role("button", name="Start without the others")).to_be_visible()
    expect(button).to_be_focused()


def test_an_open_race_page_forgets_the_name_of_a_deleted_racer(page, ben):
    race, plays = make_race(leaver := make_user("leaver"), ben)
    begin_now(race)
    for seconds, play in enumerate(plays, 1):
        win(Play.load(Game.objects.get(pk=play.game.pk)), seconds=seconds)
    page.goto(race.get_absolute_url())
    expect(page.get_by_role("heading", name="leaver wins")).to_be_visible()
    leaver.delete()
    expect(page.get_by_role("heading", name="A deleted player wins")).to_be_visible()
    expect(page.get_by_text("leaver")).to_have_count(0)
