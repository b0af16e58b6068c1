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
FINISHES = [puzzle for puzzle in PUZZLES if puzzle.goal is Goal.FINISH]
SURVIVES = [puzzle for puzzle in PUZZLES if puzzle.goal is Goal.SURVIVE]


def sample(puzzles, size):
    return random.Random(6).sample(puzzles, size)


def following(position):
    return [(move, autoplay(play(position, move))[1]) for move in legal_moves(position)]


def can_finish_within(start, moves):
    level, seen = [start], {start.shape()}
    for made in range(moves + 1):
        if any(finishing_line(position) is not None for position in level):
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
        fresh = {shape: position for position in costly if (shape := position.shape()) not in seen}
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
    assert len({puzzle.identify() for puzzle in PUZZLES}) == len(PUZZLES) >= 500
    assert {puzzle.moves for puzzle in FINISHES} == {1, 2, 3, 4, 5, 6}
    for puzzles in (FINISHES, SURVIVES):
        bands = Counter(puzzle.rating // 400 for puzzle in puzzles)
        assert min(bands[band] for band in (1, 2, 3, 4)) >= 5
    assert all(sum(theme in puzzle.themes for puzzle in PUZZLES) >= 20 for theme in Theme)


def test_every_solution_is_legal_and_makes_auto_finish_possible():
    for puzzle in PUZZLES:
        assert finishing_line(puzzle.position) is None
        assert autoplay(puzzle.position)[0] == ()
        assert finishing_line(play_line(puzzle.position, puzzle.solution)) is not None
    for puzzle in FINISHES:
        assert sum(move.target != HOME for move in puzzle.solution) == puzzle.moves
    assert all(puzzle.solution[0] in puzzle.saving for puzzle in SURVIVES)


@pytest.mark.parametrize(("moves", "size"), [(2, 20), (3, 10), (4, 4), (5, 1)])
def test_no_finish_has_a_shorter_way(moves, size):
    for puzzle in sample([puzzle for puzzle in FINISHES if puzzle.moves == moves], size):
        assert not can_finish_within(puzzle.position, moves - 1), puzzle.identify()


def test_the_proof_of_a_finish_finds_a_way_that_there_is():
    assert all(
        can_finish_within(puzzle.position, 2) for puzzle in FINISHES[:40] if puzzle.moves == 2
    )


def test_every_move_but_the_saving_ones_loses_a_survive():
    for puzzle in sample(SURVIVES, 60):
        after = {play(puzzle.position, move).shape(): move for move in legal_moves(puzzle.position)}
        assert len(after) >= 4
        assert 1 <= len(puzzle.saving) <= 2
        for move in puzzle.saving:  # the solver suggests a line, and the engine judges it
            saved = play(puzzle.position, move)
            assert play_line(saved, solve(saved).line).is_won
            del after[saved.shape()]
        assert all(is_lost(play(puzzle.position, move)) for move in after.values()), (
            puzzle.identify()
        )
