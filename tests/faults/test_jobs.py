"""A job takes effect once, whoever is killed and whoever competes for it."""

import datetime as dt
import signal
import subprocess
import sys

import pytest
from django.utils import timezone

from core import jobs
from core.models import Job
from games.models import Command, Flag, Layout, PackedLog, Result
from games.play import log
from staff.models import Day
from tests.factories import casual, win
from tests.reference import solution
from tests.servers import ROOT, Site, wait_until
from tests.sockets import GameSocket

pytestmark = pytest.mark.slow

JOBS = 150


def start_worker(*arguments):
    command = [sys.executable, "-m", "tests.faults.counting_worker", *arguments]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True)


def is_killed(worker):
    worker.communicate()
    return worker.returncode == -signal.SIGKILL


def times_done():
    return list(Day.objects.values_list("games", flat=True))


def test_two_workers_finish_what_killed_ones_left(transactional_db):
    counting = jobs.Task("counting", "Count", print)
    dates = [str(dt.date(2000, 1, 1) + dt.timedelta(days=days)) for days in range(JOBS)]
    for date in dates:
        Day.objects.create(date=date, counted_at=timezone.now())
        counting.enqueue(date=date)
    left = Job.objects.filter(task=counting.name)
    for step in ("run", "store"):
        assert is_killed(start_worker(step))
        assert (times_done(), left.count()) == ([0] * JOBS, JOBS)
        left.filter(claims=1).update(due_at=timezone.now() + dt.timedelta(hours=1))
    assert left.filter(claims=1).update(due_at=timezone.now()) == 2  # claims run out

    rivals = [start_worker() for _ in range(2)]
    for worker in rivals:
        assert worker.stdout.readline() == "ready\n"
    for worker in rivals:
        worker.stdin.close()
    counted = [date for worker in rivals for date in worker.stdout.read().split()]

    assert [worker.wait() for worker in rivals] == [0, 0]
    assert sorted(counted) == dates
    assert (times_done(), left.count()) == ([1] * JOBS, 0)


def test_a_win_is_screened_after_the_server_that_took_it_is_killed(server, ada):
    server.stop()
    with Site() as doomed:
        doomed.tasks.close()
        socket = GameSocket(doomed, casual(ada).game)
        for move in solution(1):
            socket.do(move)
        doomed.kill()
    assert Result.objects.get().is_won
    left = Job.objects.filter(task__in=["games.screen_win", "games.pack_log"])
    assert left.count() == 2
    line = " ".join(solution(1))
    Layout.objects.filter(number=1).update(verdict="winnable", solution=line)

    server.start()
    wait_until(lambda: not left.exists())
    assert "solver's own line" in Flag.objects.get().evidence


def test_a_process_that_is_killed_while_it_packs_loses_nothing(server, ada):
    server.stop()
    plays = [win(casual(ada, deal)) for deal in (1, 2, 3)]
    rows = Command.objects.count()
    for fatal in ('INSERT INTO "games_packedlog"', 'DELETE FROM "games_command"'):
        command = [sys.executable, "-m", "tests.faults.packing_worker", fatal]
        assert subprocess.run(command, cwd=ROOT).returncode == -signal.SIGKILL
        assert (Command.objects.count(), PackedLog.objects.count()) == (rows, 0)
    Job.objects.update(due_at=timezone.now())  # claims run out

    server.start()
    wait_until(lambda: not Command.objects.exists())
    assert [log.read(play.game) for play in plays] == [play.entries for play in plays]
