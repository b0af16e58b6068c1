"""The games that `benchmarks.screening` screens: bots', and those of models of a cheat.

No model was fitted to people's games. Import this once Django is set up.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.screening_lines import Deal
from games.dealing.creating import unsaved_game
from games.engine.autoplay import autoplay
from games.engine.deals import numbered_deal
from games.engine.history import Action, PlayerCommand
from games.engine.moves import Line, Move, parse_line
from games.engine.piles import CELL_NAMES, COLUMN_NAMES, HOME
from games.engine.position import Position
from games.engine.rules import legal_moves, play, positions_along
from games.engine.variants import parse_variant
from games.models import Layout, StockedDeal
from games.modes import CASUAL
from games.play.loaded import Play
from games.play.log import PendingEntry
from modes.duels.bots import Level, play_out
from modes.duels.starting import ATTEMPT_LASTS
from tests.factories import as_visitor, make_user

# The seconds before a command, given how many came before and whether it takes up room.
Timing = Callable[[random.Random, int, bool], float]

TIMINGS: dict[str, Timing] = {
    "brisk": lambda dice, count, takes_room: dice.lognormvariate(0, 0.25),
    "slow": lambda dice, count, takes_room: 8 * dice.lognormvariate(0, 0.4),
    "irregular": lambda dice, count, takes_room: 4 * dice.lognormvariate(0, 1.1),
    # Minutes to type the board into a solver, and then a look at its answer for every four moves.
    "in bursts": lambda dice, count, takes_room: (
        dice.uniform(60, 300) if not count else dice.uniform(0.6, 1.5) if count % 4 else 10
    ),
    # Knows what is looked for, and pretends to think before filling a cell or a column.
    "acting": lambda dice, count, takes_room: (
        (8 if takes_room else 2) * dice.lognormvariate(0, 0.5)
    ),
}


class Padding(NamedTuple):
    undone: int = 0  # moves that are tried and taken back
    circles: int = 0  # a card goes to another cell, and back
    split: int = 0  # a card stops in a cell on its way, which costs a move and is no circle


PADDINGS = {
    "unpadded": Padding(),
    "8 undos": Padding(undone=8),
    "5 circles": Padding(circles=5),
    "3 wasted moves": Padding(split=3),
    "6 wasted moves": Padding(split=6),
    "10 wasted moves": Padding(split=10),
    "25 undos": Padding(undone=25),
}
Played = tuple[Play, list[PendingEntry]]  # a game that is not stored, and its entries


def cheat(name: str, deal: Deal, source: str, timing: str, padding: str = "unpadded") -> Played:
    game, dice = (
        _start(name, deal, is_proved=True),
        random.Random(f"{deal.number} {source} {timing}"),
    )
    line = parse_line(deal.lines[source])
    return game, _enter(game, line, TIMINGS[timing], dice, PADDINGS[padding])


def bot(name: str, deal: Deal, level: Level, *, is_proved: bool = True) -> Played:
    play = _start(name, deal, is_proved=is_proved)
    play.game.deadline = play.game.started_at + ATTEMPT_LASTS
    stocked = StockedDeal(solution=deal.lines["hints"], roundabout_solution=deal.lines["first win"])
    dice = random.Random(f"{deal.number} {level.key} {is_proved}")
    return play, play_out(play, stocked, level.style, dice)


def _start(name: str, deal: Deal, *, is_proved: bool) -> Play:
    """Returns a game with a daily's par, or else a duel's, on a layout that nobody else has won."""
    line = deal.lines["proof" if is_proved else "hints"]
    layout = Layout.of(numbered_deal(deal.number, parse_variant(deal.variant)), solution=line)
    layout.par, layout.par_at_least = len(line.split()), deal.at_least if is_proved else None
    layout.save()
    return Play(unsaved_game(as_visitor(make_user(name)), CASUAL, layout))


def _enter(
    game: Play, line: Line, timing: Timing, dice: random.Random, padding: Padding
) -> list[PendingEntry]:
    """Wins by `line`, with autoplay wherever the line agrees with it, and then Auto-finish."""
    pending: list[PendingEntry] = []

    def send(action: Action, move: Move | None = None, *, autoplay: bool = False) -> None:
        takes_room = bool(move and move.target != HOME and not position.pile(move.target))
        wait_ms = round(1000 * timing(dice, len(pending), takes_room))
        command = PlayerCommand(action, move, autoplay)
        pending.append(game.judge_at(command, game.history.at_ms + wait_ms))
        game.accept(pending[-1])

    line = _padded(game.history.start, line, padding, dice)
    choices = [index for index, move in enumerate(line) if move.target != HOME]
    slips = dice.choices(choices, k=padding.undone)
    while not game.history.finishable:
        position, done = game.history.position, game.history.moves
        for slip in dice.sample(moves := legal_moves(position), min(slips.count(done), len(moves))):
            send(Action.MOVE, slip)
            send(Action.UNDO)
        safe = autoplay(play(position, line[done]))[0]
        send(Action.MOVE, line[done], autoplay=line[done + 1 :][: len(safe)] == safe)
    if not game.history.is_over:
        send(Action.FINISH)
    return pending


def _padded(start: Position, line: Line, padding: Padding, dice: random.Random) -> Line:
    """Returns the line with the padding's circles and split moves, as far as cells are free."""
    splits: dict[int, list[Move]] = {}
    circles: dict[int, list[Move]] = {}
    for index, (position, move) in enumerate(zip(positions_along(start, line), line, strict=False)):
        if not position.empty_cells or position.cards_home > 40:
            continue
        free = CELL_NAMES[position.cells.index(None)]
        if move.source in CELL_NAMES:
            circles[index] = [Move(move.source, free), Move(free, move.source), move]
        elif move.target in (HOME, *COLUMN_NAMES):
            lifted = len(position.pile(move.source)) - len(play(position, move).pile(move.source))
            if lifted == 1:
                splits[index] = [Move(move.source, free), Move(free, move.target)]
    chosen = dict(dice.sample(list(splits.items()), min(padding.split, len(splits))))
    chosen |= dice.sample(list(circles.items()), min(padding.circles, len(circles)))
    return tuple(part for index, move in enumerate(line) for part in chosen.get(index, [move]))
