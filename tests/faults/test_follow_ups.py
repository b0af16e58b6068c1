"""What follows the end of a game happens once, whoever is killed and whoever competes for it."""

import signal
import subprocess
import sys

from django.utils import timezone

from games.models import Flag, FollowUp, Game, Layout, Result
from tests.factories import casual
from tests.reference import solution
from tests.servers import ROOT, Site, wait_until
from tests.sockets import GameSocket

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
    for _ in range(GAMES):
        casual(ada)
    for arguments in [("play", "play"), ("work", "examine"), ("work", "store")]:
        assert is_killed(start_worker(*arguments))
        assert (times_done(), FollowUp.objects.count()) == ([0] * GAMES, GAMES)
    assert FollowUp.objects.filter(claims=1).update(due_at=timezone.now()) == 2  # claims run out

    rivals = [start_worker("work") for _ in range(2)]
    for worker in rivals:
        assert worker.stdout.readline() == "ready\n"
    for worker in rivals:
        worker.stdin.close()
    examined = [game_id for worker in rivals for game_id in worker.stdout.read().split()]

    assert [worker.wait() for worker in rivals] == [0, 0]
    assert sorted(examined) == sorted(Game.objects.values_list("pk", flat=True))
    assert (times_done(), FollowUp.objects.count()) == ([1] * GAMES, 0)


def test_a_win_is_screened_after_the_server_that_took_it_is_killed(server, ada):
    server.stop()
    with Site({"core.chores._intervals": {}}) as doomed:
        socket = GameSocket(doomed, casual(ada).game)
        for move in solution(1):
            socket.do(move)
        doomed.kill()
    assert (Result.objects.get().is_won, FollowUp.objects.get().task) == (True, "screening")
    line = " ".join(solution(1))
    Layout.objects.filter(number=1).update(solution=line)

    server.start()
    wait_until(lambda: not FollowUp.objects.exists())
    assert "solver's own line" in Flag.objects.get().evidence
