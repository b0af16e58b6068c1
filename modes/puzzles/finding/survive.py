"""`survive` puzzles: positions in which nearly every move loses, and soon."""

import math
from typing import NamedTuple

from games.engine.autoplay import autoplay
from games.engine.moves import Line, Move
from games.engine.piles import HOME
from games.engine.position import Position
from games.engine.rules import legal_moves, play
from games.solver.advice import rank_moves
from games.solver.answers import Verdict
from games.solver.budgets import DEALING_BOARDS
from games.solver.solving import decide, solve_briskly
from modes.puzzles.finding.found import EASIEST_BELOW, Found, Goal, Theme
from modes.puzzles.finding.lines import opening, themes_along, until_finishable

LEAST_MOVES, MOST_SAVING = 4, 2
# What a person can follow to its end, after one wrong move.
MOST_POSITIONS, LONGEST_HORIZON = 30, 5
_THEME_MOVES = 3  # the answer and what it prepares


class DeadEnd(NamedTuple):
    positions: int
    horizon: int  # the moves that reach the furthest of them


def survive_puzzle(position: Position) -> Found | None:
    """Returns the position as a puzzle, or None if it is no fair one. It has no safe move left."""
    options = distinct_moves(position)
    if len(options) < LEAST_MOVES:
        return None
    saving: list[Move] = []
    for move, after in options.items():
        if decide(after, MOST_POSITIONS + 1) is not Verdict.LOST:
            saving.append(move)
            if len(saving) > MOST_SAVING:
                return None
    if not saving or not all(_is_a_real_answer(position, options[move]) for move in saving):
        return None
    losing = [after for move, after in options.items() if move not in saving]
    ends = [end for end in map(dead_end, losing) if end]
    if len(ends) < len(losing):
        return None
    horizon = max(end.horizon for end in ends)
    if horizon > LONGEST_HORIZON:
        return None
    by_appeal = [move for move in rank_moves(position, None) if move in options]
    place = min(map(by_appeal.index, saving))
    to_follow = sum(end.positions for end in ends)
    rating = round(
        150
        + 230 * math.log(to_follow)
        + 170 * math.log(len(options) / len(saving))
        + 110 * horizon
        + 60 * min(place, 4)
    )
    if place == 0 and rating >= EASIEST_BELOW:
        return None
    return _found(position, options, tuple(saving), rating, horizon)


def own_mistake(position: Position) -> Found | None:
    """Returns a choice at which a game was lost as a puzzle, however many moves would have done.

    Returns None unless every move is proved to win or to lose.
    """
    options = distinct_moves(position)
    saving: list[Move] = []
    for move, after in options.items():
        verdict = decide(after)
        if verdict is Verdict.UNKNOWN:
            return None
        if verdict is Verdict.WINNABLE:
            saving.append(move)
    if not 0 < len(saving) < len(options):
        return None
    return _found(position, options, tuple(saving), rating=0, horizon=0)


def distinct_moves(position: Position) -> dict[Move, Position]:
    """Returns one legal move for each position that can follow, with that position."""
    played = [(move, play(position, move)) for move in legal_moves(position)]
    by_shape = {after.shape(): (move, after) for move, after in reversed(played)}
    return dict(by_shape.values())


def dead_end(position: Position) -> DeadEnd | None:
    """Measures all that can be reached from a lost position. Returns None if that is too much."""
    level = [autoplay(position)[1]]
    seen, horizon = {level[0].shape()}, -1
    while level:
        played = (play(before, move) for before in level for move in legal_moves(before))
        reached = {after.shape(): after for _, after in map(autoplay, played)}
        new = {shape: after for shape, after in reached.items() if shape not in seen}
        seen |= new.keys()
        if len(seen) > MOST_POSITIONS:
            return None
        level, horizon = list(new.values()), horizon + 1
    return DeadEnd(len(seen), horizon)


def _is_a_real_answer(position: Position, after: Position) -> bool:
    """Returns whether a move is proved to keep the win, and cannot be taken straight back.

    One that can keeps any game winnable, and teaches nothing.
    """
    shape = position.shape()
    if any(play(after, move).shape() == shape for move in legal_moves(after)):
        return False
    return decide(after, DEALING_BOARDS) is Verdict.WINNABLE


def _found(
    position: Position, options: dict[Move, Position], saving: Line, rating: int, horizon: int
) -> Found | None:
    """Returns the puzzle with its shortest solution and its themes, or None if no win is found."""
    lines = {move: solve_briskly(options[move]).line for move in saving}
    wins = [(move, *line) for move, line in lines.items() if line is not None]
    if not wins:
        return None
    solution = until_finishable(position, min(wins, key=len))
    themes = themes_along(position, opening(solution, _THEME_MOVES))
    if any(move.target == HOME and move not in saving for move in options):
        themes.add(Theme.HOLD_BACK)
    return Found(
        Goal.SURVIVE, position, 1, solution, rating, tuple(sorted(themes)), saving, horizon
    )
