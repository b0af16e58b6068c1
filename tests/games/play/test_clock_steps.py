"""A game keeps its real time when the server's clock is put back, or else is not ranked."""

import datetime as dt
from types import SimpleNamespace

import pytest
from django.utils import timezone

from core import clock
from games.models import Game
from games.play.deadlines import load_settled
from tests.factories import attempt, casual, client_of, do, make_daily, make_race, win

ZERO_MS = clock.zero_ms


@pytest.fixture
def machine(set_time, time_machine, monkeypatch):
    """Its two clocks, both stopped until the test moves them."""
    set_time("2030-05-01 12:00")
    machine = SimpleNamespace(uptime=5000)
    monkeypatch.setattr(clock, "zero_ms", ZERO_MS)
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: machine.uptime))

    def wait(seconds, step=0):
        machine.uptime += seconds
        time_machine.move_to(timezone.now() + dt.timedelta(seconds=seconds + step), tick=False)

    machine.wait, machine.restart = wait, lambda: monkeypatch.setattr(clock, "ID", clock.ID + 1)
    return machine


def reloaded(play):
    return load_settled(Game.objects.get(pk=play.game.pk))


@pytest.mark.parametrize("reloads", [False, True])
@pytest.mark.parametrize("step", [-600, -20])
def test_a_win_keeps_its_real_time(machine, ada, step, reloads):
    play = casual(ada)
    machine.wait(6)
    do(play, "1a", "undo")
    machine.wait(30, step)
    play = reloaded(play) if reloads else play
    machine.wait(20)
    result = win(play).game.result
    assert (result.elapsed_ms, result.unranked_reason) == (56_000, "")


def test_so_does_a_daily_whose_table_still_opens(machine, ada):
    game = attempt(ada, make_daily()).game
    machine.wait(100, step=-50)  # before its first look, which is its start
    client_of(ada).get(game.get_absolute_url())
    machine.wait(56, step=-600)
    assert client_of(ada).get(f"/api/v1/games/{game.pk}").json()["elapsed_ms"] == 56_000


def test_and_a_race(machine, ada, ben):
    _, (play, _) = make_race(ada, ben)
    machine.wait(5 + 56, step=-600)
    assert win(reloaded(play)).game.result.elapsed_ms == 56_000


@pytest.mark.parametrize(("is_paused", "reason"), [(False, "clock"), (True, "")])
def test_after_a_restart_with_the_clock_behind_only_a_paused_game_is_ranked(
    machine, ada, is_paused, reason
):
    play = casual(ada)
    machine.wait(6)
    do(play, "1a", "undo", *["pause"] * is_paused)
    machine.wait(30, step=-600)
    machine.restart()
    do(reloaded(play), *["resume"] * is_paused)
    machine.wait(20)
    result = win(reloaded(play)).game.result
    assert (result.elapsed_ms, result.unranked_reason) == (26_000, reason)


def test_a_step_while_another_machines_game_is_open_here_is_made_up(machine, ada):
    play = casual(ada)
    machine.restart()
    play = reloaded(play)
    machine.wait(56, step=-600)
    assert win(play).game.result.elapsed_ms == 56_000
