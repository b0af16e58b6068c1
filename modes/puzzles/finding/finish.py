"""`finish` puzzles: the fewest moves that make Auto-finish possible, by exhaustive search.

Safe moves home are made as soon as they can be, since they never lengthen a way. Every other
legal move is tried, but for those that leave more `obstacles` than moves.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from games.engine.autoplay import autoplay, autoplay_all, finishing_line
from games.engine.cards import KING
from games.engine.moves import Line, Move
from games.engine.piles import COLUMN_NAMES, HOME
from games.engine.position import Column, Position
from games.engine.rules import legal_moves, play
from games.solver.advice import rank_moves
from games.solver.workers.child import let_urgent_calls_run
from modes.puzzles.finding.found import EASIEST_BELOW, Found, Goal, Theme
from modes.puzzles.finding.lines import themes_along

MOST_MOVES = 6
MOST_POSITIONS = 3000  # a proof that needs more is no puzzle for a person either
# How a move tempts someone who does not look ahead.
_FREES, _GOES_HOME, _DIGS_OR_BUILDS, _IDLE = 12.0, 6.0, 2.0, 0.3
_LEAST_CHANCE = 1e-4


class _TooLarge(Exception):
    pass


class _Option(NamedTuple):
    move: Move
    appeal: float
    after: Position
    moves_left: int
    obstacles: int


def finish_puzzle(position: Position) -> Found | None:
    """Returns the position as a puzzle, or None if it is no fair one. It has no safe move left."""
    with suppress(_TooLarge):
        search = _Search(autoplay)
        enough = (moves for moves in range(MOST_MOVES + 1) if search.chance(position, moves))
        if moves := next(enough, 0):
            return _if_fair(position, moves, search)
    return None


def _if_fair(position: Position, moves: int, search: "_Search") -> Found | None:
    """Returns the puzzle with its rating and themes, unless it is too obscure or too obvious."""
    chance = search.chance(position, moves)
    if chance < _LEAST_CHANCE:
        return None
    cards = 4 * KING - position.cards_home
    rating = round(450 + 90 * moves + 4 * cards - 130 * math.log(chance))
    if rating >= EASIEST_BELOW and _obvious_play_solves(position, moves):
        return None
    solution = search.likeliest_way(position, moves)
    themes = themes_along(position, solution)
    if not _Search(autoplay_all).chance(autoplay_all(position)[1], moves):
        themes.add(Theme.HOLD_BACK)
    return Found(Goal.FINISH, position, moves, solution, rating, tuple(sorted(themes)))


class _Search:
    """An exhaustive search for a finish, in which `send_home` follows every move."""

    def __init__(self, send_home: Callable[[Position], tuple[Line, Position]]) -> None:
        self._send_home = send_home
        self._chances: dict[tuple[object, int], float] = {}

    def chance(self, position: Position, moves: int) -> float:
        """Returns the chance that a player who goes by appeal finishes in `moves`.

        It is 0 only if nobody can.
        """
        key = (position.shape(), moves)
        if key not in self._chances:
            if len(self._chances) >= MOST_POSITIONS:
                raise _TooLarge
            let_urgent_calls_run()
            self._chances[key] = self._work_out(position, moves)
        return self._chances[key]

    def likeliest_way(self, position: Position, moves: int) -> Line:
        """Returns the solution that such a player is likeliest to find."""
        line: Line = ()
        while finishing_line(position) is None:
            best = max(_options(position, moves), key=self._promise)
            safe, position = self._send_home(best.after)
            line, moves = (*line, best.move, *safe), best.moves_left
        return line

    def _work_out(self, position: Position, moves: int) -> float:
        """Computes `chance`, without its cache."""
        if obstacles(position) > moves:
            return 0.0
        if finishing_line(position) is not None:
            return 1.0
        # With no move left, sending cards home changes nothing: Auto-finish has tried that.
        options = list(_options(position, moves)) if moves else []
        total_appeal = sum(option.appeal for option in options)
        return sum(map(self._promise, options)) / (total_appeal or 1)

    def _promise(self, option: _Option) -> float:
        """Returns an option's appeal times the chance of finishing after it."""
        if option.obstacles > option.moves_left:
            return 0.0
        return option.appeal * self.chance(self._send_home(option.after)[1], option.moves_left)


def _options(position: Position, moves: int) -> Iterator[_Option]:
    """Yields each legal move, with how it tempts a player who does not look ahead."""
    in_the_way = obstacles(position)
    for move in legal_moves(position):
        after = play(position, move)
        left = obstacles(after)
        if move.target == HOME:
            appeal = _GOES_HOME
        elif left < in_the_way or any(map(after.fits_home, after.pile(move.source)[-1:])):
            appeal = _FREES
        else:
            builds = move.target in COLUMN_NAMES and position.pile(move.target)
            digs = _obstacles_in(position.pile(move.source))
            appeal = _DIGS_OR_BUILDS if left == in_the_way and (builds or digs) else _IDLE
        yield _Option(move, appeal, after, moves - (move.target != HOME), left)


def obstacles(position: Position) -> int:
    """Counts the runs with a card that lies over a lower one of its suit. Each costs a move."""
    return sum(map(_obstacles_in, position.columns))


@lru_cache(maxsize=10_000)
def _obstacles_in(column: Column) -> int:
    lowest, count, is_counted = [KING] * 4, 0, False
    for height, card in enumerate(column):
        is_counted = is_counted and card.fits_on(column[height - 1])
        if card.rank <= lowest[card.suit]:
            lowest[card.suit] = card.rank
        elif not is_counted:
            count, is_counted = count + 1, True
    return count


def _obvious_play_solves(position: Position, moves: int) -> bool:
    """Returns whether always making the most appealing move, and then the tidiest, solves it."""
    while finishing_line(position) is None:
        options = {option.move: option for option in _options(position, moves)}
        if not (moves and options):
            return False
        tidiest_first = (options[move] for move in rank_moves(position, None))
        best = max(tidiest_first, key=lambda option: option.appeal)
        position, moves = autoplay(best.after)[1], best.moves_left
    return True
