"""A win is compared with the solver's line, whenever that comes to be known."""

import datetime as dt

from django.utils import timezone

from games.models import Flag
from games.play import log
from games.solver import pool
from games.solver.answers import SolverBusy
from tests.factories import casual, do_game_jobs, player_command


def copy_the_solver(user):
    play, pending = casual(user, 617), []
    for number, move in enumerate(pool.request_par(play.history.position).result().line, 1):
        pending.append(play.judge_at(player_command(str(move)), 2000 * number))
        play.accept(pending[-1])
    log.append(pending)
    assert (play.history.is_over, play.game.layout.solution) == (True, "")


def test_a_copy_is_flagged_though_the_deal_had_no_par_when_it_was_won(ada):
    copy_the_solver(ada)
    do_game_jobs()
    assert Flag.objects.get().evidence.startswith("The solver's own line")


def test_while_the_solver_is_busy_the_check_waits(ada, monkeypatch, time_machine):
    def busy(*arguments, **options):
        raise SolverBusy

    copy_the_solver(ada)
    with monkeypatch.context() as patch:
        patch.setattr(pool, "request_par", busy)
        do_game_jobs()
    assert not Flag.objects.exists()
    time_machine.move_to(timezone.now() + dt.timedelta(minutes=1))
    do_game_jobs()
    assert Flag.objects.count() == 1
