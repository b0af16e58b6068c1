"""A review as its page shows it."""

from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

from django.utils.translation import gettext, ngettext, pgettext

from core.charts import LineChart, Series
from games.coach.aims import aim_of
from games.coach.review.findings import Detour, Findings
from games.coach.review.mistakes import Mistake, Type, mistakes_in
from games.engine.history import Status
from games.engine.moves import format_line
from games.engine.rules import positions_along
from games.play.loaded import Play

_LONG_THOUGHTS = 3
_LEAST_THOUGHT_MS = 2000


class Thought(NamedTuple):
    """A wait before a move."""

    ms: int
    move: int  # the one that it led to, counted from 1


def report(play: Play, findings: Findings, *, is_own: bool) -> dict[str, Any]:
    """Returns the context of a review's page."""
    line = play.history.line
    positions = positions_along(play.history.start, line)
    chosen = accumulate(map(len, play.history.steps), initial=1)  # each step's first move
    automatic = set(range(1, play.history.moves + 1)) - set(chosen)
    told: dict[Type, list[dict[str, Any]]] = {type_: [] for type_ in Type}
    for index, mistake in enumerate(mistakes_in(play.history, findings)):
        told[mistake.type].append({"index": index, **_told(mistake, is_own=is_own)})

    exact = [judged["shortest"] for judged in findings["positions"]]
    losing = [
        {**loss, "to_blame": [loss["move"]], "by_autoplay": loss["move"] in automatic}
        for loss in told[Type.LOSING_MOVE]
    ]
    detours = [
        {
            **words,
            "cost": detour["cost"],
            "is_exact": exact[detour["move"] - 1] and exact[detour["move"] - 1 + detour["length"]],
            "to_blame": _moves_to_blame(detour, findings, automatic),
        }
        for words, detour in zip(told[Type.DETOUR], findings["detours"], strict=True)
    ]
    undone_losses = [
        {**words, "after": loss["after"], "undone": loss["line"]}
        for words, loss in zip(told[Type.UNDONE_LOSS], findings["undone_losses"], strict=True)
    ]
    mistakes = [*losing, *detours, *undone_losses]
    # A game that was given up while it could be won was not ended by any of its detours.
    opens_at_mistake = losing or (detours and play.history.status == Status.WON)
    thoughts, undone_ms = _where_time_went(play)
    return {
        "status": play.history.status,
        "moves": len(line),
        "par": findings["par"],
        "layout": play.game.layout,
        "is_perfect": play.game.result.is_perfect,
        "first_slip": _first_slip(findings),
        "unproved": _unproved(findings) if any(exact) else None,
        "at_start": findings["positions"][0],
        "at_end": findings["positions"][-1],
        "chart": _chart(findings),
        "first_mistake": mistakes.pop(0) if opens_at_mistake else None,
        "other_mistakes": mistakes,
        "only_moves": [
            {**only, "words": str(aim_of(positions[only["move"] - 1], line[only["move"] - 1]))}
            for only in findings.get("only_moves", [])
        ],
        "thoughts": thoughts,
        "undone_ms": undone_ms,
        "elapsed_ms": None if play.game.is_relaxed else play.history.clock.read(play.history.at_ms),
    }


def _told(mistake: Mistake, *, is_own: bool) -> dict[str, Any]:
    """Returns what is said of any mistake: why it was one, the move played, and a better line."""
    before, played, better = mistake.before, mistake.played[0], mistake.better
    return {
        "type": mistake.type,
        "move": mistake.move,
        "after": mistake.move - 1,  # the moves that it shares with the final line
        "reason": mistake.reason(is_own=is_own)["text"],
        "played": str(played),
        "played_words": str(aim_of(before, played)),
        "better": format_line(better),
        "better_words": str(aim_of(before, better[0])) if better else "",
    }


def _moves_to_blame(detour: Detour, findings: Findings, automatic: set[int]) -> list[int]:
    """Returns the player's own moves in a detour that brought the win no nearer."""
    best = [judged["best"] or 0 for judged in findings["positions"]]
    moves = range(detour["move"], detour["move"] + detour["length"])
    return [move for move in moves if move not in automatic and best[move] >= best[move - 1]]


def _first_slip(findings: Findings) -> int | None:
    """Returns the first move, counted from 1, that is proved to have brought the win no nearer."""
    for move, (before, after) in enumerate(pairwise(findings["positions"]), 1):
        if after["shortest"] and (after["best"] or 0) >= (before["best"] or 0):
            return move
    return None


def _unproved(findings: Findings) -> str:
    """Lists the moves after which the best finish is not proved shortest, as in "0-4, 9"."""
    is_open = [bool(judged["best"] and not judged["shortest"]) for judged in findings["positions"]]
    groups = (
        list(moves) for key, moves in groupby(range(len(is_open)), is_open.__getitem__) if key
    )
    return ", ".join(
        f"{moves[0]}\N{EN DASH}{moves[-1]}" if moves[1:] else str(moves[0]) for moves in groups
    )


def _chart(findings: Findings) -> LineChart | None:
    """Returns the chart of the distance to the win, or None if too little is known."""
    known = enumerate(judged["best"] for judged in findings["positions"])
    points = [(index, best) for index, best in known if best is not None]
    if len(points) < 2:
        return None
    first, last, losing_move = points[0][1], points[-1][1], findings["losing_move"]
    summary = ngettext(
        "The distance to the win went from {first} to {count} move.",
        "The distance to the win went from {first} to {count} moves.",
        last,
    )
    return LineChart(
        summary.format(first=first, count=last),
        [Series(gettext("Moves to the win"), points)],
        x_end=len(findings["positions"]) - 1,
        # Translators: Labels the part of a graph in which the game could no longer be won.
        shade_from=(pgettext("position", "Lost"), losing_move) if losing_move else None,
    )


def _where_time_went(play: Play) -> tuple[list[Thought], int]:
    """Returns the longest waits before moves of the final line, and the time on undone lines."""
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
