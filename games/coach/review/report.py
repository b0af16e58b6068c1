"""A review as its page shows it."""

from typing import Any, NamedTuple

from core.charts import LineChart, Series
from games.coach.review.findings import Findings
from games.engine.moves import Move, parse_line
from games.engine.piles import CELL_NAMES, HOME
from games.engine.position import Position
from games.engine.rules import moving_cards, play_line, positions_along
from games.play.loaded import Play

_LONG_THOUGHTS = 3
_LEAST_THOUGHT_MS = 2000


class Thought(NamedTuple):
    ms: int
    move: int  # the one that it led to, counted from 1


def report(play: Play, findings: Findings) -> dict[str, Any]:
    line = play.history.line
    positions = positions_along(play.history.start, line)
    losing_move = findings["losing_move"]

    def undone_loss(after: int, text: str) -> str:
        *before, last = parse_line(text)
        return _describe(play_line(positions[after], before), last)

    thoughts, undone_ms = _where_time_went(play)
    return {
        **findings,
        "status": play.history.status,
        "moves": len(line),
        "at_start": findings["positions"][0],
        "at_end": findings["positions"][-1],
        "chart": _chart(findings),
        "losing_words": losing_move
        and _describe(positions[losing_move - 1], line[losing_move - 1]),
        "undone_losses": [
            {**each, "words": undone_loss(each["after"], each["line"])}
            for each in findings["undone_losses"]
        ],
        "thoughts": thoughts,
        "undone_ms": undone_ms,
        "elapsed_ms": play.history.clock.read(play.history.at_ms),
    }


def _describe(position: Position, move: Move) -> str:
    card = moving_cards(position, move)[0].name
    if move.target == HOME:
        return f"the {card} home"
    if move.target in CELL_NAMES:
        return f"the {card} to a free cell"
    under = position.pile(move.target)
    return f"the {card} onto the {under[-1].name}" if under else f"the {card} to an empty column"


def _chart(findings: Findings) -> LineChart | None:
    known = enumerate(each["best"] for each in findings["positions"])
    points = [(index, index + best) for index, best in known if best is not None]
    if len(points) < 2:
        return None
    return LineChart(
        f"The projected total went from {points[0][1]} to {points[-1][1]} moves.",
        [Series("Projected total", points)],
        x_end=len(findings["positions"]) - 1,
        rule=("Par", findings["par"]) if findings["par"] else None,
        shade_from=("Lost", findings["losing_move"]) if findings["losing_move"] else None,
    )


def _where_time_went(play: Play) -> tuple[list[Thought], int]:
    """The longest waits before moves of the final line, and the time on lines that were undone."""
    last_ms = pending_ms = 0
    kept: list[Thought] = []
    for before, entry, history in play.transitions():
        now_ms = history.clock.read(entry.at_ms)
        pending_ms, last_ms = pending_ms + now_ms - last_ms, now_ms
        if entry.played:
            kept.append(Thought(pending_ms, before.moves + 1))
        del kept[len(history.done) :]
        if history.moves != before.moves:
            pending_ms = 0
    undone_ms = last_ms - pending_ms - sum(thought.ms for thought in kept)
    longest = sorted(kept, reverse=True)[:_LONG_THOUGHTS]
    return [thought for thought in longest if thought.ms >= _LEAST_THOUGHT_MS], undone_ms
