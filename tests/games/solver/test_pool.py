import subprocess
import sys
from pathlib import Path

import pytest

from games.engine.deals import numbered_deal
from games.engine.errors import NoSuchDeal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.solver import pool
from games.solver.answers import SolverFailed, Verdict
from tests.processes import started_with
from tests.reference import lost_game
from tests.servers import freecell, wait_until

ROOT = Path(__file__).parents[3]
HARD_DEAL = 6825625742  # every search runs out of room


@pytest.fixture(scope="module", autouse=True)
def warm_pool_afterwards():
    yield
    pool.warm_up()  # a test here shuts it down


def test_answers_each_kind_of_request():
    start = numbered_deal(617)
    hint, par = pool.request_hint(start, []), pool.request_par(start)
    assert pool.request_winnable(range(11981, 11984)).result() == [11981, 11983]
    assert hint.result().verdict is par.result().verdict is Verdict.WINNABLE
    assert play_line(start, hint.result().line).is_won
    assert play_line(start, par.result().line).is_won


def test_a_refusal_in_the_worker_reaches_the_caller():
    with pytest.raises(NoSuchDeal):
        pool.request_winnable([0]).result()


def test_starts_again_after_a_shutdown():
    unanswered = pool.request_winnable(range(1, 100_000))
    pool.shutdown()
    with pytest.raises(SolverFailed):
        unanswered.result()
    assert pool.request_winnable([1]).result() == [1]


def test_the_asking_process_loads_no_heavy_library_and_exits_cleanly():
    program = """
import sys
from games.solver import advice, answers, pool
print(pool.request_winnable([1]).result(), {"django", "numba", "numpy"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "[1] set()\n", "")


def test_an_answer_is_remembered_by_position_but_a_way_back_by_the_way_there():
    start = numbered_deal(2)
    first = pool.request_hint(start, [parse_line("1a")]).result()
    again = pool.request_hint(start, [parse_line("1b"), parse_line("ba")])
    assert again.done()
    assert again.result() is first

    deal, words = lost_game()
    steps = [parse_line(word) for word in words]
    ways = [steps, [tuple(move for step in steps for move in step)]]
    start = numbered_deal(deal)
    rewinds = [pool.request_hint(start, way).result().rewind for way in ways]
    assert rewinds[0] > rewinds[1] == 1
    assert pool.request_hint(start, steps).done()


def test_the_hosts_setting_limits_the_searches_at_once(tmp_path):
    program = """
import psutil
from games.solver import pool
searches = []
for level in pool.Priority:
    searches.append(pool.request_winnable([1], priority=level))
for search in searches:
    search.result()
print(len(psutil.Process().children()))
"""
    settings = {"FREECELL_DATA_DIR": tmp_path, "FREECELL_SOLVER_WORKERS": 1}
    assert freecell("shell", "-v0", "-c", program, **settings).stdout == "1\n"


def test_the_only_worker_gives_a_hint_during_a_hard_par_and_then_gives_memory_back(monkeypatch):
    pool.shutdown()
    monkeypatch.setattr(pool, "most_workers", 1)
    try:
        pool.warm_up()
        (worker,) = started_with("games.solver.tasks")
        at_rest = worker.memory_info().rss
        par = pool.request_par(numbered_deal(HARD_DEAL))
        par.started.result()
        assert pool.request_hint(numbered_deal(1), []).result().verdict is Verdict.WINNABLE
        assert not par.done()
        assert par.result().verdict is Verdict.UNKNOWN
        assert started_with("games.solver.tasks") == [worker]
        assert worker.memory_info().rss < at_rest + 10 * 2**20
    finally:
        pool.shutdown()


@pytest.mark.thorough
def test_a_proof_lends_its_worker_to_any_other_request_and_holds_little_memory():
    pool.shutdown()
    try:
        assert pool.request_proof(numbered_deal(3), ()).result().at_least == 70
        pool.request_hint(numbered_deal(2), []).result()
        (worker,) = started_with("games.solver.tasks")
        at_rest = worker.memory_info().rss
        proof = pool.request_proof(numbered_deal(70), ())  # it takes over a minute
        wait_until(lambda: worker.memory_info().rss > at_rest + 25 * 2**20)
        assert pool.request_hint(numbered_deal(1), []).result().verdict is Verdict.WINNABLE
        assert pool.request_winnable([1]).result() == [1]
        assert not proof.done()
        assert started_with("games.solver.tasks") == [worker]  # nobody waited for one to start
        assert worker.memory_info().rss < at_rest + 45 * 2**20
    finally:
        pool.shutdown()
    assert isinstance(proof.exception(), SolverFailed)


@pytest.mark.slow
def test_a_worker_that_had_to_compile_is_replaced_by_a_smaller_one(monkeypatch, tmp_path):
    def warm_worker_size():
        pool.shutdown()
        pool.warm_up()
        (worker,) = started_with("games.solver.tasks")
        return worker.memory_info().rss

    usual = warm_worker_size()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert warm_worker_size() < usual + 10 * 2**20
    assert any(tmp_path.iterdir())
