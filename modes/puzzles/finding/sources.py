"""Where to look: along the site's own play of a shuffled deal, or along a player's game."""

import math
import os
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from games.engine.autoplay import autoplay
from games.engine.deals import numbered_deal
from games.engine.moves import Line, Move
from games.engine.piles import HOME
from games.engine.position import Position
from games.engine.rules import legal_moves, play, positions_along
from games.solver import tasks
from games.solver.budgets import DEALING_BOARDS
from games.solver.solving import solve, solve_briskly
from modes.puzzles.finding.finish import MOST_MOVES, finish_puzzle
from modes.puzzles.finding.found import Blunder, Found, Goal, Harvest, Theme
from modes.puzzles.finding.lines import steps, until_finishable
from modes.puzzles.finding.survive import own_mistake, survive_puzzle

_DEALS = 2**31 - 1
_BAND = 200  # of rating
_MOST_IN_A_BAND = {Goal.FINISH: 0.15, Goal.SURVIVE: 0.25}
_WALKS, _WALK_MOVES = 25, 6
_WALKS_BEGIN_WITHIN = (1, 1, 6, 12, 24)  # moves. Early ones yield most, and late ones vary.
_FEW_MOVES = 8  # with more, all but two hardly ever lose soon
# Few lines hold a card back, but looking is cheap. So most deals are looked at for that alone.
_SHARE_FOR_HOLDING_BACK, _HELD_BACK_WITHIN = 0.85, 3
_LOOKED_BACK = 30  # positions before a game's losing move

_moves = lru_cache(maxsize=200)(legal_moves)  # walks cross the same positions


def mine(goal: Goal, wanted: int, seed: str, is_known: Callable[[str], bool]) -> Iterator[Found]:
    """Yields exactly `wanted` new puzzles, spread from trivial to hard, the same for one seed."""
    room = math.ceil(wanted * _MOST_IN_A_BAND[goal])
    bands: Counter[int] = Counter()
    ids: set[str] = set()
    candidates = filter(None, (from_a_deal(goal, f"{seed} {number}") for number in count()))
    while len(ids) < wanted:
        found = next(candidates)
        band, puzzle_id = found.rating // _BAND, found.identify()
        is_needed = bands[band] < room or Theme.HOLD_BACK in found.themes
        if is_needed and puzzle_id not in ids and not is_known(puzzle_id):
            bands[band] += 1
            ids.add(puzzle_id)
            yield found


def from_a_deal(goal: Goal, seed: str) -> Found | None:
    """Returns a puzzle from the deal that `seed` picks, or None. A seed always gives the same.

    It takes one at most, since two from one deal would be much alike.
    """
    dice = random.Random(seed)
    deal = numbered_deal(dice.randint(1, _DEALS))
    win = solve(deal, DEALING_BOARDS).line
    if not win:
        return None
    if goal is Goal.FINISH:
        farthest = 0 if dice.random() < _SHARE_FOR_HOLDING_BACK else dice.randint(1, MOST_MOVES)
        return _finish_along(deal, solve_briskly(deal).line or win, farthest)
    starts = _settled(positions_along(deal, win))[: dice.choice(_WALKS_BEGIN_WITHIN)]
    return _first_survive(_careless_play(starts, dice))


def from_a_game(start: Position, line: Line) -> Harvest:
    """Returns a `finish` from a win, or from a loss its mistake and perhaps a `survive`."""
    positions = positions_along(start, line)
    if positions[-1].is_won:
        found = _finish_along(start, line, random.Random(str(line)).randint(1, MOST_MOVES))
        return Harvest([found] if found else [])
    number = tasks.turn(start, line).losing_move
    if not number:
        return Harvest([])
    before = autoplay(positions[number - 1])[1]
    if found := survive_puzzle(before):
        return Harvest([], Blunder(found, number, is_fair=True))
    earlier = _first_survive(_settled(reversed(positions[max(number - _LOOKED_BACK, 0) : number])))
    found = own_mistake(before)
    return Harvest([earlier] if earlier else [], found and Blunder(found, number, is_fair=False))


def _first_survive(positions: Iterable[Position]) -> Found | None:
    """Returns the first of the positions that makes a fair `survive` puzzle, as that puzzle."""
    tight = (position for position in positions if position.empty_cells <= 1)
    cramped = (position for position in tight if len(_moves(position)) <= _FEW_MOVES)
    return next(filter(None, map(survive_puzzle, cramped)), None)


def _finish_along(start: Position, win: Line, farthest: int) -> Found | None:
    """Returns a `finish` from where a card was held back, or `farthest` moves from Auto-finish."""
    line = until_finishable(start, win)
    backward = [(before, move) for before, move in steps(start, line) if move.target != HOME][::-1]
    held_back = [step for step in backward[:_HELD_BACK_WITHIN] if _covers_a_homeward_card(*step)]
    tried = _settled(before for before, _ in [*held_back[:1], *reversed(backward[:farthest])])[:2]
    return next(filter(None, map(finish_puzzle, tried)), None)


def _covers_a_homeward_card(position: Position, move: Move) -> bool:
    """Returns whether the move covers a card that could go home."""
    return any(map(position.fits_home, position.pile(move.target)[-1:]))


def _careless_play(starts: Sequence[Position], dice: random.Random) -> Iterator[Position]:
    """Yields the positions along short random walks, which soon fill the free cells.

    The solver's own lines never get so tight.
    """
    seen = set()
    for _ in range(_WALKS):
        position = dice.choice(starts)
        for _ in range(_WALK_MOVES):
            moves = _moves(position)
            if not moves:
                break
            position = autoplay(play(position, dice.choice(moves)))[1]
            shape = position.shape()
            if shape not in seen:
                seen.add(shape)
                yield position


def _settled(positions: Iterable[Position]) -> list[Position]:
    """Returns the distinct positions that these become after their safe moves."""
    return list(dict.fromkeys(autoplay(position)[1] for position in positions))


def prepare() -> None:
    """Starts the miner's own process: takes the lowest priority, and loads the kernels."""
    if hasattr(os, "sched_setscheduler"):  # Linux. It then runs only on a core that nobody wants.
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    elif hasattr(os, "nice"):
        os.nice(19)
    tasks.prepare()
