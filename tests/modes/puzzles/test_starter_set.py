"""The shipped puzzles, proved again with the plain engine. Nothing here uses the miner's search."""

import random
from collections import Counter

import pytest

from games.engine.autoplay import autoplay, finishing_line
from games.engine.piles import HOME
from games.engine.rules import legal_moves, play, play_line
from games.solver.solving import solve
from modes.puzzles.finding.found import Goal, Theme
from modes.puzzles.starter import starter_set

PUZZLES = starter_set()
FINISHES = [it for it in PUZZLES if it.goal is Goal.FINISH]
SURVIVES = [it for it in PUZZLES if it.goal is Goal.SURVIVE]


def sample(puzzles, size):
    return random.Random(6).sample(puzzles, size)


def following(position):
    return [(move, autoplay(play(position, move))[1]) for move in legal_moves(position)]


def can_finish_within(start, moves):
    level, seen = [start], {start.shape()}
    for made in range(moves + 1):
        if any(finishing_line(it) is not None for it in level):
            return True
        if made == moves:  # moves home alone would have finished it
            break
        costly = []
        for position in level:  # it grows, by the moves home
            for move, after in following(position):
                if move.target != HOME:
                    costly.append(after)
                elif after.shape() not in seen:
                    seen.add(after.shape())
                    level.append(after)
        fresh = {shape: it for it in costly if (shape := it.shape()) not in seen}
        seen |= fresh.keys()
        level = list(fresh.values())
    return False


def is_lost(start):
    """By trying everything, with no move made unasked."""
    waiting, seen = [start], {start.shape()}
    while waiting:
        position = waiting.pop()
        for after in (play(position, move) for move in legal_moves(position)):
            if after.is_won or len(seen) > 5000:
                return False
            if after.shape() not in seen:
                seen.add(after.shape())
                waiting.append(after)
    return True


def test_it_is_large_and_varied():
    assert len({it.identify() for it in PUZZLES}) == len(PUZZLES) >= 500
    assert {it.moves for it in FINISHES} == {1, 2, 3, 4, 5, 6}
    for puzzles in (FINISHES, SURVIVES):
        bands = Counter(it.rating // 400 for it in puzzles)
        assert min(bands[band] for band in (1, 2, 3, 4)) >= 5
    assert all(sum(theme in it.themes for it in PUZZLES) >= 20 for theme in Theme)


def test_every_solution_is_legal_and_makes_auto_finish_possible():
    for it in PUZZLES:
        assert finishing_line(it.position) is None
        assert autoplay(it.position)[0] == ()
        assert finishing_line(play_line(it.position, it.solution)) is not None
    for it in FINISHES:
        assert sum(move.target != HOME for move in it.solution) == it.moves
    assert all(it.solution[0] in it.saving for it in SURVIVES)


@pytest.mark.parametrize(("moves", "size"), [(2, 20), (3, 10), (4, 4), (5, 1)])
def test_no_finish_has_a_shorter_way(moves, size):
    for it in sample([it for it in FINISHES if it.moves == moves], size):
        assert not can_finish_within(it.position, moves - 1), it.identify()


def test_the_proof_of_a_finish_finds_a_way_that_there_is():
    assert all(can_finish_within(it.position, 2) for it in FINISHES[:40] if it.moves == 2)


def test_every_move_but_the_saving_ones_loses_a_survive():
    for it in sample(SURVIVES, 60):
        after = {play(it.position, move).shape(): move for move in legal_moves(it.position)}
        assert len(after) >= 4
        assert 1 <= len(it.saving) <= 2
        for move in it.saving:  # the solver suggests a line, and the engine judges it
            saved = play(it.position, move)
            assert play_line(saved, solve(saved).line).is_won
            del after[saved.shape()]
        assert all(is_lost(play(it.position, move)) for move in after.values()), it.identify()
