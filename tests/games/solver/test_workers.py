"""The pool's handling of faults, with real processes that serve a small module of calls."""

import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from games.solver.answers import SolverBusy, SolverFailed
from games.solver.workers.dispatch import Dispatcher
from games.solver.workers.turns import MOST_FOR_A_PLAYER, MOST_FOR_AN_ADDRESS, Asker, Priority
from tests.servers import wait_until

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses signals and named pipes")

ROOT = Path(__file__).parents[3]
URGENT, DEALING, _, BACKGROUND, SPARE_TIME, PROOF = Priority
PATIENCE = 60  # seconds; reached only when a test is failing

CALLS = """
from os import _exit as die, getpid, nice
from time import sleep

from games.solver.workers.child import let_urgent_calls_run

calls = []

def prepare():
    print("a stray print")

def record(name):
    calls.append(name)
    return calls

def wait_at(gate):
    with open(gate) as pipe:
        pipe.read()

def work_until(awaited, name):
    while awaited not in calls:
        sleep(0.01)
        let_urgent_calls_run()
    return record(name)
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    (tmp_path / "calls.py").write_text(CALLS)
    monkeypatch.syspath_prepend(tmp_path)
    started = []

    def start(module="calls", workers=1, max_waiting=100, **options):
        started.append(Dispatcher(module, workers, max_waiting, PATIENCE, **options))
        return started[-1]

    yield start
    for dispatcher in started:
        dispatcher.close()


@pytest.fixture
def gate(tmp_path):
    """A named pipe. Opening it for writing returns once a worker is waiting at it."""
    os.mkfifo(tmp_path / "gate")
    return tmp_path / "gate"


def call(dispatcher, *request):
    return dispatcher.submit(URGENT, *request).result(PATIENCE)


def test_urgent_requests_go_first_and_equals_keep_their_order(start, gate):
    dispatcher = start()
    dispatcher.submit(BACKGROUND, "wait_at", gate)
    with gate.open("w"):
        last = dispatcher.submit(BACKGROUND, "record", "par")
        dispatcher.submit(URGENT, "record", "first hint")
        dispatcher.submit(URGENT, "record", "second hint")
    assert last.result(PATIENCE) == ["first hint", "second hint", "par"]


def test_a_full_queue_refuses_and_a_cancelled_request_makes_room(start, gate):
    dispatcher = start(max_waiting=1)
    dispatcher.submit(BACKGROUND, "wait_at", gate)
    with gate.open("w"):
        queued = dispatcher.submit(BACKGROUND, "record", "cancelled")
        with pytest.raises(SolverBusy):
            dispatcher.submit(BACKGROUND, "record", "refused")
        assert dispatcher.submit(URGENT, "record", "hint has room of its own").cancel()
        assert queued.cancel()
        last = dispatcher.submit(BACKGROUND, "record", "kept")
    assert last.result(PATIENCE) == ["kept"]


def test_the_load_counts_what_runs_and_what_is_still_wanted(start, gate):
    dispatcher = start()
    dispatcher.submit(BACKGROUND, "wait_at", gate)
    with gate.open("w"):
        for priority in (URGENT, URGENT, DEALING, DEALING, BACKGROUND, URGENT):
            last = dispatcher.submit(priority, "record", "queued")
        last.cancel()
        assert dispatcher.load()._asdict() == {"searching": 1, "for_players": 2, "for_later": 3}


def test_a_second_worker_starts_only_when_the_first_is_busy(start, gate):
    dispatcher = start(workers=2)
    (first,) = {call(dispatcher, "getpid") for _ in range(10)}
    dispatcher.submit(BACKGROUND, "wait_at", gate)
    with gate.open("w"):
        assert call(dispatcher, "getpid") != first


def test_many_threads_each_get_their_own_answer(start):
    dispatcher = start(workers=2)
    names = [str(number) for number in range(60)]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda name: call(dispatcher, "record", name)[-1], names)) == names


def test_a_dying_worker_fails_only_its_own_request(start):
    dispatcher = start()
    fatal, following = dispatcher.submit(URGENT, "die", 1), dispatcher.submit(URGENT, "record", 1)
    assert isinstance(fatal.exception(PATIENCE), SolverFailed)
    assert following.result(PATIENCE) == [1]


def test_a_worker_that_died_while_idle_fails_no_request(start):
    dispatcher = start()
    pid = call(dispatcher, "getpid")
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    assert call(dispatcher, "getpid") != pid


def test_a_stuck_worker_is_killed_and_replaced(start):
    dispatcher = start()
    pid = call(dispatcher, "getpid")
    with pytest.MonkeyPatch.context() as patch:  # for the request that is meant to miss it alone
        patch.setattr(dispatcher, "_timeout", 0.1)
        with pytest.raises(SolverFailed):
            call(dispatcher, "sleep", 1000)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    assert call(dispatcher, "getpid") != pid


def test_a_worker_that_cannot_start_fails_the_request(start):
    with pytest.raises(SolverFailed):
        call(start("no_such_module"), "getpid")


def test_an_exception_reaches_the_caller_and_spares_the_worker(start):
    dispatcher = start()
    pid = call(dispatcher, "getpid")
    with pytest.raises(ValueError, match="non-negative"):
        call(dispatcher, "sleep", -1)
    assert call(dispatcher, "getpid") == pid


def test_closing_fails_the_running_and_the_waiting(start, gate):
    dispatcher = start()
    searches = [dispatcher.submit(URGENT, "wait_at", gate) for _ in range(2)]
    with gate.open("w"):
        dispatcher.close()
    assert [type(search.exception(0)) for search in searches] == [SolverFailed] * 2
    with pytest.raises(SolverFailed):
        call(dispatcher, "getpid")


def test_a_worker_yields_the_cpu_and_ignores_ctrl_c(start):
    dispatcher = start()
    pid = call(dispatcher, "getpid")
    os.kill(pid, signal.SIGINT)
    assert call(dispatcher, "nice", 0) == min(os.nice(0) + 10, 19)
    assert call(dispatcher, "getpid") == pid


def test_a_worker_does_not_hold_the_servers_port(start):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.set_inheritable(True)
        address = server.getsockname()
        call(start(), "getpid")
    socket.create_server(address).close()


def test_a_busy_worker_exits_with_a_killed_parent_whose_main_ran_once(tmp_path, gate):
    (tmp_path / "calls.py").write_text(CALLS)
    (tmp_path / "server.py").write_text(f"""
import sys
from games.solver.workers.dispatch import Dispatcher
from games.solver.workers.turns import Priority
print("main", file=sys.stderr)
Dispatcher("calls", 1, 1, 1000).submit(Priority.BACKGROUND, "wait_at", {str(gate)!r}).result()
""")
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"}
    command = [sys.executable, tmp_path / "server.py"]
    parent = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
    with gate.open("w"):
        parent.kill()
        # The worker shares this pipe, which therefore ends only when it has gone too.
        _, errors = parent.communicate(timeout=PATIENCE)
    assert errors == "main\na stray print\n"


def test_dealing_comes_between_a_waiting_player_and_the_background(start, gate):
    dispatcher = start()
    dispatcher.submit(URGENT, "wait_at", gate)
    with gate.open("w"):
        last, *_ = (dispatcher.submit(level, "record", level.name) for level in reversed(Priority))
    assert last.result(PATIENCE) == [
        "PLAYER_WAITING",
        "DEALING",
        "ANALYSIS",
        "BACKGROUND",
        "SPARE_TIME",
        "PROOF",
    ]


def test_addresses_and_their_players_are_served_in_turn(start, gate):
    dispatcher = start()
    dispatcher.submit(URGENT, "wait_at", gate)
    with gate.open("w"):
        searches = [
            dispatcher.submit(URGENT, "record", name, asker=Asker(name, name[0]))
            for name in ("a1", "a1", "a1", "a2", "b1", "b1")
        ]
    served = max((search.result(PATIENCE) for search in searches), key=len)
    assert served == ["a1", "b1", "a2", "b1", "a1", "a1"]


@pytest.mark.parametrize(("priority", "second"), [(URGENT, "hog"), (BACKGROUND, "another")])
def test_one_player_or_the_background_never_has_every_worker(start, gate, priority, second):
    dispatcher = start(workers=2)
    dispatcher.submit(priority, "wait_at", gate, asker=Asker("hog"))
    with gate.open("w"):
        held = dispatcher.submit(priority, "getpid", asker=Asker(second))
        assert dispatcher.submit(DEALING, "getpid", asker=Asker("ada")).result(PATIENCE)
        assert not held.started.done()
    assert held.result(PATIENCE)


def test_one_player_or_address_cannot_fill_the_queue(start, gate):
    dispatcher = start()
    dispatcher.submit(URGENT, "wait_at", gate)
    with gate.open("w"):
        for askers in (
            [Asker("hog", "a")] * (MOST_FOR_A_PLAYER + 1),
            [Asker(str(number), "b") for number in range(MOST_FOR_AN_ADDRESS + 1)],
        ):
            for asker in askers[:-1]:
                dispatcher.submit(URGENT, "getpid", asker=asker)
            with pytest.raises(SolverBusy):
                dispatcher.submit(URGENT, "getpid", asker=askers[-1])
        other = dispatcher.submit(URGENT, "getpid", asker=Asker("ada", "c"))
    assert other.result(PATIENCE)


def test_long_work_pauses_for_what_is_more_urgent_and_then_goes_on(start):
    dispatcher, ada = start(), Asker("ada")
    mining = dispatcher.submit(SPARE_TIME, "work_until", "review", "mining")
    mining.started.result(PATIENCE)
    review = dispatcher.submit(BACKGROUND, "work_until", "hint", "review", asker=ada)
    review.started.result(PATIENCE)
    dispatcher.submit(BACKGROUND, "record", "par")
    assert dispatcher.load().searching == 1
    dispatcher.submit(URGENT, "record", "hint", asker=ada)
    assert mining.result(PATIENCE) == ["hint", "review", "par", "mining"]


def test_one_request_after_another_uses_a_proofs_worker_and_starts_no_other(start):
    dispatcher, second = start(workers=2), Future()
    proof = dispatcher.submit(PROOF, "work_until", "done", "proof")
    proof.started.result(PATIENCE)

    def ask_again(first):
        second.set_result(dispatcher.submit(URGENT, "record", "second"))
        time.sleep(0.1)  # the first is answered, and has yet to leave the queue

    dispatcher.submit(URGENT, "record", "first").add_done_callback(ask_again)
    assert second.result(PATIENCE).result(PATIENCE) == ["first", "second"]


def test_a_death_during_a_pause_fails_the_paused_request_but_no_waiting_one(start):
    dispatcher = start()
    paused = dispatcher.submit(BACKGROUND, "work_until", "never", "par")
    paused.started.result(PATIENCE)
    fatal, following = dispatcher.submit(URGENT, "die", 1), dispatcher.submit(URGENT, "record", 1)
    assert [type(search.exception(PATIENCE)) for search in (paused, fatal)] == [SolverFailed] * 2
    assert following.result(PATIENCE) == [1]


@pytest.mark.parametrize("kept", [0, 1])
def test_idle_workers_end_but_for_those_that_are_kept(start, gate, kept):
    dispatcher = start(workers=2, kept=kept, idle_seconds=0.05)
    dispatcher.submit(URGENT, "wait_at", gate)
    with gate.open("w"):
        spare = call(dispatcher, "getpid")
        wait_until(lambda: not psutil.pid_exists(spare))
    wait_until(lambda: not dispatcher.load().searching)
    last = call(dispatcher, "getpid")
    if kept:
        time.sleep(0.2)
        assert call(dispatcher, "getpid") == last
    else:
        wait_until(lambda: not psutil.pid_exists(last))
        assert call(dispatcher, "record", "again") == ["again"]
