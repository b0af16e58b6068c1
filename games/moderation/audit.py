"""What `freecell audit` checks: that a game follows from its log, and whatever other apps add."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from core.refusals import Refusal
from games.engine.history import Action, History, LogEntry, begin, judge, transitions
from games.engine.moves import format_line
from games.models import Game, Result
from games.play import log
from games.play.endings import outcome_of, result_of
from games.play.log import LAST_PLAYED_LAG

_SET_BY_STAFF = {"voided", "void_reason", "on_boards", "wins_deal"}
_RESULT_FIELDS = [field.attname for field in Result._meta.fields if field.name not in _SET_BY_STAFF]


class Check(NamedTuple):
    """A kind of row to audit, and the function that says what is wrong with one, if anything."""

    things: str  # "games", in "All 5 games agree with their logs"
    source: str  # "their logs"
    rows: QuerySet[Any]
    fault_in: Callable[[Any], str | None]


_registered: list[Check] = []


def register(check: Check) -> None:
    _registered.append(check)


def every_check() -> list[Check]:
    games = Game.objects.select_related("layout", "result", "entrant")
    return [Check("games", "their logs", games, fault_in), *_registered]


class _BadLog(Exception):
    pass


def fault_in(game: Game) -> str | None:
    """Replays a game, and returns what disagrees with its log, or None.

    Load `game` with its result and its entrant in one query, so that they are of one moment.
    """
    try:
        history, entries = _replay(game)
    except _BadLog as fault:
        return str(fault)
    if history.is_over and not hasattr(game, "result"):
        return "It is over, but has no result."
    faults = [*_wrong_facts(game, entries)]
    if hasattr(game, "result"):
        result = result_of(game, history)
        replayed = {name: getattr(result, name) for name in _RESULT_FIELDS}
        faults += _differences(game.result, replayed)
        if hasattr(game, "entrant"):
            faults += _differences(game.entrant, outcome_of(game.result, history), "the outcome's ")
    return "; ".join(faults) or None


def _replay(game: Game) -> tuple[History, list[LogEntry]]:
    """Judges every command of the log again. Raises `_BadLog` at the first that is wrong."""
    if log.has_gap(game):
        raise _BadLog("Its log has a gap.")
    history, entries = begin(game.layout.position), log.read(game)
    try:
        for before, entry, after in transitions(history, entries):
            played = judge(before, entry.command)
            if played != entry.played:
                raise _BadLog(f"Command {after.seq} should have played {format_line(played)!r}.")
            if entry.at_ms < before.at_ms:
                raise _BadLog(f"Command {after.seq} is dated before the one before it.")
            history = after
    except Refusal as refusal:
        raise _BadLog(f"Command {history.seq + 1} is against the rules. {refusal}") from None
    return history, entries


def _wrong_facts(game: Game, entries: list[LogEntry]) -> Iterator[str]:
    """Yields a fault for each summary of the log, kept on the game's row, that is wrong."""
    has_move = any(entry.command.action is Action.MOVE for entry in entries)
    yield from _differences(game, {"has_move": has_move})
    last = game.moment_at(entries[-1].at_ms) if entries else None
    noted = game.last_played_at
    if not (last and noted and noted <= last < noted + LAST_PLAYED_LAG):
        yield from _differences(game, {"last_played_at": last})


def _differences(stored: object, replayed: dict[str, Any], whose: str = "") -> Iterator[str]:
    """Yields a fault for each attribute of `stored` that differs from its replayed value."""
    for name, value in replayed.items():
        recorded = getattr(stored, name)
        if recorded != value:
            yield f"{whose}{name} is recorded as {recorded}, but replays as {value}"
