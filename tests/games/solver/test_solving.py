import random
import subprocess
import tracemalloc
from statistics import fmean

import pytest

from games.engine.autoplay import autoplay
from games.engine.boards import format_board
from games.engine.cards import DECK, KING
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.position import Position
from games.engine.rules import play, play_line
from games.solver import solving, weights
from games.solver.answers import Difficulty, Solution, Verdict
from games.solver.encoding import encode, replay
from games.solver.kernels.scoring import Weights
from games.solver.searches import Beam, BestFirst
from games.solver.solving import (
    MAX_BOARDS,
    PAR_BEAMS,
    decide,
    decide_deals,
    difficulty_of,
    solve,
    solve_briskly,
    solve_shortest,
)
from tests.servers import need_program

WON = Position(columns=((),) * 8, foundations=(KING,) * 4)
SOLVERS = [solve, solve_briskly, solve_shortest]


def test_agrees_with_fc_solve_on_200_positions(judged_games):
    assert len(judged_games) == 200
    for _, _, position, verdict in judged_games:
        solution = solve(position)
        assert solution.verdict == verdict
        assert solution.line is None if verdict == "lost" else wins(position, solution.line)


def test_wins_the_first_thousand_deals():
    assert {decide(numbered_deal(deal)) for deal in range(1, 1001)} == {Verdict.WINNABLE}


def test_a_range_gets_each_deals_own_verdict_across_batches():
    deals = range(10_000, 12_500)
    verdicts = dict(zip(deals, decide_deals(deals), strict=True))
    assert verdicts.pop(11982) is Verdict.LOST
    assert set(verdicts.values()) == {Verdict.WINNABLE}


@pytest.mark.parametrize("deal", [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948])
def test_proves_the_unwinnable_deals_of_the_first_million_lost(deal):
    assert solve_briskly(numbered_deal(deal)) == Solution(Verdict.LOST, None)


@pytest.mark.parametrize("max_boards", [2, 3, 100, 5_000, 40_000])
def test_out_of_budget_is_unknown_and_never_lost(max_boards):
    assert solve(numbered_deal(11982), max_boards) == Solution(Verdict.UNKNOWN, None)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_won_position_needs_no_moves(solver):
    assert solver(WON) == Solution(Verdict.WINNABLE, ())


@pytest.mark.parametrize("solver", SOLVERS)
def test_safe_moves_are_played_at_once_and_in_the_engines_order(solver):
    position = numbered_deal(2)
    line = solver(position).line
    assert autoplay(position)[0], "this deal begins with an Ace in reach"
    for index, move in enumerate(line):
        safe_moves, _ = autoplay(position)
        assert line[index : index + len(safe_moves)] == safe_moves
        position = play(position, move)
    assert position.is_won


def test_a_column_may_hold_the_whole_deck():
    cards = list(reversed(DECK))
    cards[-12:] = random.Random(1).sample(cards[-12:], 12)
    position = Position((tuple(cards), *[()] * 7))
    assert wins(position, solve_briskly(position).line)


def test_hint_lines_are_near_the_best_known(best_known):
    excess = [len(solve_briskly(numbered_deal(n)).line) - best_known[n] for n in range(1, 41)]
    assert fmean(excess) < 3
    assert max(excess) <= 10


def test_shortest_lines_are_nearer_still(best_known):
    excess = [len(solve_shortest(numbered_deal(n)).line) - best_known[n] for n in range(1, 6)]
    assert fmean(excess) <= 1


def test_a_hint_still_wins_when_its_beams_fail(monkeypatch):
    aimless = Beam(Weights(*[0] * len(Weights._fields)), width=1)
    monkeypatch.setattr(solving, "HINT_BEAMS", [aimless])
    position = numbered_deal(617)
    assert aimless.run(encode(position)).verdict is Verdict.UNKNOWN
    assert wins(position, solve_briskly(position).line)


@pytest.mark.parametrize("search", [BestFirst(weights.FIRST, MAX_BOARDS), *PAR_BEAMS])
def test_the_largest_searches_reserve_under_270_megabytes(search):
    solve_briskly(WON)  # Compiling is not part of a search.
    tracemalloc.start()
    try:
        search.run(encode(WON))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 10e6 < peak < 270e6


def test_a_line_that_does_not_win_is_never_returned():
    with pytest.raises(ValueError, match="does not win"):
        replay(numbered_deal(1), [])


class TestRate:
    def test_agrees_with_fc_solve(self):
        need_program("fc-solve")
        deals = [numbered_deal(deal) for deal in range(1, 31)]
        order = list(Difficulty)
        excess = [
            order.index(difficulty_of(deal)) - order.index(fc_solve_rating(deal)) for deal in deals
        ]
        assert min(excess) == 0, "a rating is never too easy"
        assert excess.count(0) >= 27, "a small budget misses few wins"
        assert set(map(difficulty_of, deals)) == set(Difficulty)

    def test_a_lost_deal_has_no_rating(self):
        assert difficulty_of(numbered_deal(11982)) is None

    def test_a_won_position_is_easy(self):
        assert difficulty_of(WON) is Difficulty.EASY

    def test_cells_already_in_use_count(self):
        position = play_line(numbered_deal(1), parse_line("5a 5b 5c"))
        assert difficulty_of(position) is Difficulty.HARD


def fc_solve_rating(position):
    for cells, difficulty in ((1, Difficulty.EASY), (2, Difficulty.MEDIUM)):
        command = ["fc-solve", "--freecells-num", str(cells), "-to", "01ABCDE", "-sp", "r:tf", "-"]
        columns = [row for row in format_board(position).splitlines() if not row.startswith("F")]
        board = "\n".join(columns) + "\n"
        output = subprocess.run(command, input=board, text=True, capture_output=True).stdout
        if "This game is solveable" in output:
            return difficulty
        assert "I could not solve this game" in output
    return Difficulty.HARD


def wins(position, line):
    return play_line(position, line).is_won
