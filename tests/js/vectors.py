"""What the engine says about seeded positions, for the browser's mirror of the rules to match.

After changing the rules, run `python -m tests.js.vectors` and commit the result.
"""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from games.engine.autoplay import autoplay, finishing_line
from games.engine.cards import SUITS
from games.engine.deals import numbered_deal
from games.engine.errors import IllegalMove
from games.engine.moves import Move, format_line, parse_line
from games.engine.position import CELLS, COLUMNS, HOME, Position
from games.engine.rules import legal_moves, max_run, play

VECTORS = Path(__file__).with_name("vectors.jsonl")
SOLUTIONS = Path(__file__).parents[1] / "data" / "solutions.jsonl"
DEALS, POSITIONS_PER_DEAL = 20, 6
EVERY_MOVE = [
    Move(source, target, cards)
    for source in COLUMNS + CELLS
    for target in COLUMNS + CELLS + HOME
    for cards in range(1, 14)
]


def render() -> str:
    random = Random(1)
    return "".join(json.dumps(_vector(position, random)) + "\n" for position in _positions(random))


def _positions(random: Random) -> Iterator[Position]:
    """Points along winning lines, which reach long runs and empty columns, and a step off each."""
    for record in map(json.loads, SOLUTIONS.read_text().splitlines()[:DEALS]):
        along = [numbered_deal(record["deal"])]
        for move in parse_line(record["moves"])[:-1]:
            along.append(play(along[-1], move))
        for position in random.sample(along, POSITIONS_PER_DEAL):
            yield play(position, random.choice(legal_moves(position)))


def _vector(position: Position, random: Random) -> dict[str, object]:
    outcomes = {str(move): _outcome(position, move) for move in EVERY_MOVE}
    finish = finishing_line(position)
    return {
        "position": _text(position),
        "foundations": dict(zip(SUITS, position.foundations, strict=True)),
        "max_run": max_run(position),
        "legal": format_line(legal_moves(position)),
        "autoplay": format_line(autoplay(position)[0]),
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
        return f"{refusal.code}: {refusal}"
    return f"legal: {_text(after)} {list(after.foundations)}"


def _text(position: Position) -> str:
    return "/".join(" ".join(map(str, position.pile(name))) for name in COLUMNS + CELLS)


if __name__ == "__main__":
    VECTORS.write_text(render())
