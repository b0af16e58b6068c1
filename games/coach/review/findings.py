"""From what the solver found to what a review says."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from games.coach.aims import rest_of_win
from games.engine.cards import DECK
from games.engine.moves import Line, format_line, parse_line
from games.engine.position import Position
from games.engine.rules import positions_along
from games.models import Layout
from games.solver.advice import Plan
from games.solver.answers import Turn, Verdict

MOST_DETOURS = 3
LEAST_COST = 2  # moves; the solver's own lines differ by one either way
_LONGEST_LULL = 1  # moves that cost nothing, inside one detour


class Judged(TypedDict):
    verdict: str
    best: int | None
    shortest: NotRequired[bool]  # whether `best` is proved; older reviews proved nothing


class Detour(TypedDict):
    move: int  # its first, counted from 1
    length: int
    cost: int
    better: str  # a win from before that move


class UndoneLoss(TypedDict):
    after: int  # the moves that it shares with the final line
    line: str  # from there, ending with the move that lost
    better: NotRequired[str | None]  # a win from before that move; older reviews have none


class OnlyMove(TypedDict):
    move: int
    others: int  # the distinct moves that were proved to lose


class Finish(NamedTuple):
    """The shortest win found from a position, as text, and the moves that any win needs."""

    line: str
    at_least: int


class UndoneLine(NamedTuple):
    line: Line
    turn: Turn
    better: str | None


class Findings(TypedDict):
    par: int | None
    positions: list[Judged]
    losing_move: int | None
    winning_line: str | None  # from before the losing move
    detours: list[Detour]
    undone_losses: list[UndoneLoss]
    only_moves: NotRequired[list[OnlyMove]]  # older reviews did not look for them


def conclude(
    layout: Layout,
    line: Line,
    turn: Turn,
    searched: Mapping[int, Finish],
    undone: Sequence[UndoneLine],
    only_moves: list[OnlyMove],
) -> Findings:
    """Returns a review's findings, from the wins that were found along a game's line."""
    positions = positions_along(layout.position, line)
    found = {index: parse_line(finish.line) for index, finish in searched.items()}
    if layout.solution:
        found[0] = _shorter(found.get(0), parse_line(layout.solution))
    if positions[-1].is_won:
        found[len(line)] = ()
    finishes = _spread(positions, line, found)
    bounds = _bounds(positions, searched)
    losing_move = turn.losing_move
    winning_line = finishes.get(losing_move - 1) if losing_move else None
    return {
        "par": layout.par,
        "positions": [_judged(index, turn, finishes, bound) for index, bound in enumerate(bounds)],
        "losing_move": losing_move,
        "winning_line": None if winning_line is None else format_line(winning_line),
        "detours": sorted(_detours(finishes), key=lambda detour: -detour["cost"])[:MOST_DETOURS],
        "undone_losses": _undone_losses(line, undone),
        "only_moves": only_moves,
    }


def with_present_par(findings: Findings, layout: Layout) -> Findings:
    """Returns stored findings with what follows from par, which may since have been proved."""
    positions = []
    for made, judged in enumerate(findings["positions"]):
        is_on_course = judged["best"] == (layout.par_at_least or 0) - made
        positions.append(judged.copy())
        positions[-1]["shortest"] = judged.get("shortest") or is_on_course
    return {**findings, "par": layout.par, "positions": positions}


def _spread(positions: list[Position], line: Line, found: dict[int, Line]) -> dict[int, Line]:
    """Returns the shortest known win from each position, by its index.

    A win also serves the positions along it, and, with the moves played, those before it.
    """
    plan = None
    for index, position in enumerate(positions):
        inherited = plan.line_from(position) if plan else None
        if inherited is not None and len(inherited) <= len(found.get(index, inherited)):
            found[index] = inherited
        elif index in found:
            # A move that the last finish makes too, later or by another cell, is no detour.
            last = found.get(index - 1, ())
            if len(found[index]) >= len(last) > 0:
                rest = rest_of_win(positions[index - 1], last, line[index - 1])
                found[index] = _shorter(rest, found[index])
            plan = Plan(position, found[index])
    for index in reversed(range(len(line))):
        if index + 1 in found:
            found[index] = _shorter(found.get(index), (line[index], *found[index + 1]))
    return found


def _shorter(known: Line | None, other: Line) -> Line:
    return other if known is None or len(other) <= len(known) else known


def _bounds(positions: list[Position], searched: Mapping[int, Finish]) -> Iterator[int]:
    """Yields the moves that any win needs from each position."""
    at_least = 0
    for index, position in enumerate(positions):
        proved = searched[index].at_least if index in searched else 0
        at_least = max(at_least, proved, len(DECK) - position.cards_home)
        yield at_least
        at_least -= 1  # no move brings the win more than one move nearer


def _judged(index: int, turn: Turn, finishes: Mapping[int, Line], at_least: int) -> Judged:
    """Returns one position's verdict, the length of its best known win, and if that is proved."""
    if index in finishes:
        best = len(finishes[index])
        return {"verdict": Verdict.WINNABLE, "best": best, "shortest": best == at_least}
    return {"verdict": turn.verdict_at(index), "best": None, "shortest": False}


def _detours(finishes: Mapping[int, Line]) -> Iterator[Detour]:
    """Yields the stretches over which the projected total, moves made plus best finish, rose."""
    total = [index + len(finishes[index]) for index in range(len(finishes))]
    stretches: list[list[int]] = []
    for move in range(1, len(total)):
        if total[move] > total[move - 1]:
            if not stretches or move - stretches[-1][-1] > _LONGEST_LULL + 1:
                stretches.append([])
            stretches[-1].append(move)
    for moves in stretches:
        first, last = moves[0], moves[-1]
        cost = total[last] - total[first - 1]
        if cost >= LEAST_COST:
            better = format_line(finishes[first - 1])
            yield {"move": first, "length": last - first + 1, "cost": cost, "better": better}


def _shared_length(first: Line, second: Line) -> int:
    """Returns how many moves two lines have in common at their start."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


def _undone_losses(final: Line, undone: Sequence[UndoneLine]) -> list[UndoneLoss]:
    """Returns each losing move that was taken back, with the way to it from the final line."""
    losses: list[UndoneLoss] = []
    losing_lines = {line[: turn.losing_move or 0]: better for line, turn, better in undone}
    for line, better in losing_lines.items():
        shared = _shared_length(final, line)
        if shared < len(line):
            losses.append({"after": shared, "line": format_line(line[shared:]), "better": better})
    return losses
