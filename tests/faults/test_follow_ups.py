"""What follows the end of a game happens once, whoever is killed and whoever competes for it."""

import signal
import subprocess
import sys

import pytest
from django.utils import timezone

from games.models import Command, Flag, FollowUp, Game, Layout, PackedLog, Result
from games.play import log
from tests.factories import casual, win
from tests.reference import solution
from tests.servers import ROOT, Site, wait_until
from tests.sockets import GameSocket

pytestmark = pytest.mark.slow

GAMES = 150


def start_worker(*arguments):
    command = [sys.executable, "-m", "tests.faults.follow_up_worker", *arguments]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True)


def is_killed(worker):
    worker.communicate()
    return worker.returncode == -signal.SIGKILL


def times_done():
    return list(Result.objects.values_list("undos", flat=True))


def test_two_processes_finish_what_killed_ones_left(transactional_db, ada):
    counting = FollowUp.objects.filter(task="counting")
    for _ in range(GAMES):
        casual(ada)
    for arguments in [("play", "play"), ("work", "examine"), ("work", "store")]:
        assert is_killed(start_worker(*arguments))
        assert (times_done(), counting.count()) == ([0] * GAMES, GAMES)
    assert counting.filter(claims=1).update(due_at=timezone.now()) == 2  # claims run out

    rivals = [start_worker("work") for _ in range(2)]
    for worker in rivals:
        assert worker.stdout.readline() == "ready\n"
    for worker in rivals:
        worker.stdin.close()
    examined = [game_id for worker in rivals for game_id in worker.stdout.read().split()]

    assert [worker.wait() for worker in rivals] == [0, 0]
    assert sorted(examined) == sorted(Game.objects.values_list("pk", flat=True))
    assert (times_done(), counting.count()) == ([1] * GAMES, 0)


def test_a_win_is_screened_after_the_server_that_took_it_is_killed(server, ada):
    server.stop()
    with Site({"core.scheduler.periodic": {}}) as doomed:
        socket = GameSocket(doomed, casual(ada).game)
        for move in solution(1):
            socket.do(move)
        doomed.kill()
    assert Result.objects.get().is_won
    assert {row.task for row in FollowUp.objects.all()} == {"screening", "packing"}
    line = " ".join(solution(1))
    Layout.objects.filter(number=1).update(verdict="winnable", solution=line)

    server.start()
    wait_until(lambda: not FollowUp.objects.exists())
    assert "solver's own line" in Flag.objects.get().evidence


def test_a_process_that_is_killed_while_it_packs_loses_nothing(server, ada):
    server.stop()
    plays = [win(casual(ada, deal)) for deal in (1, 2, 3)]
    rows = Command.objects.count()
    for fatal in ('INSERT INTO "games_packedlog"', 'DELETE FROM "games_command"'):
        command = [sys.executable, "-m", "tests.faults.packing_worker", fatal]
        assert subprocess.run(command, cwd=ROOT).returncode == -signal.SIGKILL
        assert (Command.objects.count(), PackedLog.objects.count()) == (rows, 0)
    FollowUp.objects.update(due_at=timezone.now())  # claims run out

    server.start()
    wait_until(lambda: not Command.objects.exists())
    assert [log.read(play.game) for play in plays] == [play.entries for play in plays]
