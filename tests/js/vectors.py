"""What the engine says about seeded positions and games, for the browser code to match.

After changing the rules, run `python -m tests.js.vectors` and commit the result.
"""

import hashlib
import json
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

from core.refusals import Refusal
from games.engine.autoplay import autoplay, autoplay_all, finishing_line
from games.engine.cards import SUITS
from games.engine.deals import numbered_deal
from games.engine.errors import IllegalMove
from games.engine.history import Action, History, LogEntry, PlayerCommand, apply, begin, judge
from games.engine.moves import Move, format_line, parse_line
from games.engine.piles import CELL_NAMES, COLUMN_NAMES, HOME
from games.engine.position import Position
from games.engine.rules import legal_moves, max_run, moving_cards, play, positions_along
from games.engine.variants import EVERY_VARIANT
from games.play.loaded import FORBIDDEN_WITHOUT
from tests.reference import variant_wins

FOLDER = Path(__file__).parent
SOLUTIONS = Path(__file__).parents[1] / "data" / "solutions.jsonl"
DEALS, POSITIONS_PER_DEAL, GAMES = 8, 5, 6
DEAL_NUMBERS = [1, 617, 11982, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1]
EVERY_MOVE = [
    Move(source, target, cards)
    for source in COLUMN_NAMES + CELL_NAMES
    for target in COLUMN_NAMES + CELL_NAMES + HOME
    for cards in range(1, 14)
]
_STRAY_ACTIONS = [
    action for action in Action if action not in (Action.MOVE, Action.RESIGN, Action.EXPIRE)
]


def render() -> dict[str, str]:
    random = Random(1)
    files = {
        "positions.jsonl": [_vector(position, random) for position in _positions(random)],
        "games.jsonl": [_game(record, random) for record in _solutions(GAMES)],
        "deals.jsonl": [
            [number, str(variant), _text(numbered_deal(number, variant))]
            for number, variant in zip(cycle(DEAL_NUMBERS), EVERY_VARIANT)
        ],
        "terms.jsonl": [
            [term, action, _refused(refusal())]
            for action, (term, refusal) in FORBIDDEN_WITHOUT.items()
        ],
    }
    return {name: "".join(json.dumps(row) + "\n" for row in rows) for name, rows in files.items()}


def _solutions(count: int) -> list[dict]:
    return list(map(json.loads, SOLUTIONS.read_text().splitlines()[:count]))


def _positions(random: Random) -> Iterator[Position]:
    """Samples winning lines, which reach long runs and empty columns, and a step off each point."""
    for record in _solutions(DEALS):
        along = [numbered_deal(record["deal"])]
        for move in parse_line(record["moves"])[:-1]:
            along.append(play(along[-1], move))
        for position in random.sample(along, POSITIONS_PER_DEAL):
            yield play(position, random.choice(legal_moves(position)))
    for start, line in variant_wins().values():
        position = random.choice(positions_along(start, line)[:-1])
        yield play(position, random.choice(legal_moves(position)))


def _vector(position: Position, random: Random) -> dict[str, object]:
    outcomes = {str(move): _outcome(position, move) for move in EVERY_MOVE}
    finish = finishing_line(position)
    return {
        "variant": str(position.variant),
        "position": _text(position),
        "foundations": dict(zip(SUITS, position.foundations, strict=True)),
        "max_run": max_run(position),
        "legal": format_line(legal_moves(position)),
        "autoplay": format_line(autoplay(position)[0]),
        "autoplay_all": format_line(autoplay_all(position)[0]),
        "finish": None if finish is None else format_line(finish),
        # The digest covers every move that can be written. The examples show what went wrong.
        "digest": hashlib.sha256("\n".join(outcomes.values()).encode()).hexdigest()[:16],
        "examples": _one_of_each_kind(outcomes, random),
    }


def _one_of_each_kind(outcomes: dict[str, str], random: Random) -> dict[str, str]:
    shuffled = random.sample(list(outcomes.items()), len(outcomes))
    by_kind = {outcome.partition(":")[0]: (move, outcome) for move, outcome in shuffled}
    return dict(sorted(by_kind.values()))


def _outcome(position: Position, move: Move) -> str:
    try:
        after = play(position, move)
    except IllegalMove as refusal:
        return _refused(refusal)
    return f"legal: {_text(after)} {list(after.foundations)}"


def _game(record: dict, random: Random) -> dict[str, object]:
    """Follows a win, with stray commands between its moves, and ends in one way or another."""
    history, line = begin(numbered_deal(record["deal"])), parse_line(record["moves"])
    start, commands = history.position, []

    def send(command: PlayerCommand) -> None:
        nonlocal history
        try:
            history = apply(history, LogEntry(command, judge(history, command), 0))
            outcome = _summary(history)
        except Refusal as refusal:
            outcome = _refused(refusal)
        commands.append([_command(command), outcome])

    def stray() -> None:
        depth = len(history.done)
        for _ in range(random.randint(1, 4)):
            send(_any_command(history.position, random))
        send(PlayerCommand(Action.RESUME))
        if len(history.done) != depth or history.line != line[:depth]:
            send(PlayerCommand(Action.RESTART))

    for _ in range(8):
        stray()
    send(PlayerCommand(Action.MOVE, line[0]))
    for steps in (2, 1):
        send(PlayerCommand(Action.UNDO, steps=steps))
    gives_up_at = len(line) // 2 if record["deal"] % 3 == 0 else None
    while not history.finishable and history.moves != gives_up_at:
        move = line[history.moves]
        send(
            PlayerCommand(
                Action.MOVE, move._replace(cards=len(moving_cards(history.position, move)))
            )
        )
        if random.random() < 0.05:
            send(PlayerCommand(Action.UNDO, steps=(count := random.randint(1, len(history.done)))))
            for _ in range(min(count, 3)):
                send(PlayerCommand(Action.REDO))
    ending = [Action.FINISH] if record["deal"] % 3 == 1 else [Action.PAUSE, Action.RESIGN]
    for action in [*ending, Action.UNDO]:
        send(PlayerCommand(action))
    return {"start": _text(start), "commands": commands}


def _any_command(position: Position, random: Random) -> PlayerCommand:
    action = random.choice([*[Action.MOVE] * 4, *_STRAY_ACTIONS])
    if action is Action.MOVE:
        move = random.choice([*legal_moves(position), random.choice(EVERY_MOVE)])
        return PlayerCommand(action, move, autoplay=random.choices([False, True, "all"])[0])
    return PlayerCommand(action, steps=random.randint(1, 3) if action is Action.UNDO else 1)


def _command(command: PlayerCommand) -> dict[str, object]:
    if command.move:
        return {"type": command.action, "move": str(command.move), "autoplay": command.autoplay}
    return {"type": command.action, **({"count": command.steps} if command.steps > 1 else {})}


def _summary(history: History) -> str:
    counts = history.seq, history.moves, history.undos, len(history.done), len(history.undone)
    cards = hashlib.sha256(_text(history.position).encode()).hexdigest()[:8]
    return f"{history.status} {list(counts)} {cards} {format_line(history.played)}"


def _refused(refusal: Refusal) -> str:
    fields = json.dumps(refusal.fields, separators=(",", ":"))
    return f"{refusal.code} {refusal.reason}: {fields} {refusal}"


def _text(position: Position) -> str:
    names = position.variant.column_names + position.variant.cell_names
    return "/".join(" ".join(map(str, position.pile(name))) for name in names)


if __name__ == "__main__":
    for name, text in render().items():
        (FOLDER / name).write_text(text)
