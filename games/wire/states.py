"""A game as clients are told it, on the socket and in the API."""

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from django.utils import timezone

# pydantic, which turns these into the OpenAPI description, needs this one before Python 3.12.
from typing_extensions import TypedDict

from games.engine.cards import DECK, SUITS
from games.engine.history import Action, LogEntry, Status, begin, transitions
from games.engine.moves import Line, format_line
from games.engine.position import Position
from games.engine.rules import max_run
from games.models import Layout
from games.play.loaded import Play
from games.play.ranking import is_assisted

_CODE = {card: str(card) for card in DECK}


class Cards(TypedDict):
    columns: list[list[str]]
    cells: list[str | None]
    foundations: dict[str, int]


class State(Cards):
    type: Literal["state"]
    id: str
    seq: int
    ack: int | None
    status: str
    kind: str
    variant: str
    deal: int | None
    daily: str | None
    played: list[str]
    moves: int
    undos: int
    elapsed_ms: int
    clock_running: bool
    max_run: int
    par: int | None
    par_proved: bool
    can_undo: bool
    can_redo: bool
    can_finish: bool
    help_allowed: bool
    pause_allowed: bool
    undo_allowed: bool
    contest: bool
    relaxed: bool
    assisted: bool
    ranked: bool
    unranked_reason: str | None


class UndoHistory(TypedDict):
    start: Cards
    done: list[list[str]]  # oldest first
    undone: list[list[str]]  # the next to redo first


class OpeningState(State):
    history: UndoHistory


class LoggedCommand(TypedDict):
    seq: int
    type: str
    played: list[str]
    at_ms: int
    count: int  # the steps taken back
    elapsed_ms: int  # the game's clock after it
    seat: int | None  # who gave it, at a shared table


class GameLog(TypedDict):
    variant: str
    board: str
    start: Cards
    line: str
    commands: list[LoggedCommand]


def cards(position: Position) -> Cards:
    return {
        "columns": [[_CODE[card] for card in column] for column in position.columns],
        "cells": [_CODE[card] if card else None for card in position.cells],
        "foundations": dict(zip(SUITS, position.foundations, strict=True)),
    }


def state(play: Play, ack: int | None = None) -> State:
    """Returns the game's present state. `ack` is the `seq` of the command that it answers."""
    game, history, reason = play.game, play.history, play.unranked_reason()
    playing = history.status is Status.PLAYING
    return {
        "type": "state",
        "id": game.id,
        "seq": history.seq,
        "ack": ack,
        "status": history.status,
        "kind": game.kind,
        "variant": game.layout.variant,
        "deal": game.layout.number,
        "daily": game.daily_id.isoformat() if game.daily_id else None,
        **cards(history.position),
        "played": _move_codes(history.played),
        "moves": history.moves,
        "undos": history.undos,
        "elapsed_ms": history.clock.read(play.now_ms()),
        "clock_running": history.clock.is_running,
        "max_run": max_run(history.position),
        "par": game.layout.par,
        "par_proved": game.layout.par_proved,
        "can_undo": playing and game.undo_allowed and bool(history.done),
        "can_redo": playing and bool(history.undone),
        "can_finish": playing and history.finishable,
        "help_allowed": game.help_allowed,
        "pause_allowed": game.pause_allowed,
        "undo_allowed": game.undo_allowed,
        "contest": game.contest,
        "relaxed": game.is_relaxed,
        "assisted": is_assisted(game, history),
        "ranked": reason is None,
        "unranked_reason": reason,
        **play.added_to_state,  # type: ignore[typeddict-item]
    }


def opening_state(play: Play) -> OpeningState:
    """Returns the state with its undo history, so a client can undo and redo without waiting."""
    history = play.history
    return {
        **state(play),
        "history": {
            "start": cards(history.start),
            "done": [_move_codes(played) for played in history.steps],
            "undone": [_move_codes(step.played) for step in history.undone],
        },
    }


def last_command(play: Play) -> dict[str, object] | None:
    """Returns the last command as it was sent, with its seat, for the other seats to apply."""
    if not play.entries:
        return None
    (action, move, autoplay, steps), *_, seat = play.entries[-1]
    told: dict[str, object] = {"seat": seat, "type": action}
    if action is Action.MOVE:
        told |= {"move": str(move), "autoplay": autoplay}
    elif action is Action.UNDO:
        told |= {"count": steps, "undid_seat": play.history.undone.last_seat}
    return told


def game_log(layout: Layout, log: Sequence[LogEntry]) -> GameLog:
    """Returns a game's start and all its commands, for the replay and the API's history."""
    commands: list[LoggedCommand] = []
    history = start = begin(layout.position)
    for before, entry, history in transitions(start, log):
        commands.append(
            {
                "seq": history.seq,
                "type": entry.command.action,
                "played": _move_codes(entry.played),
                "at_ms": entry.at_ms,
                "count": history.undos - before.undos,
                "elapsed_ms": history.clock.read(entry.at_ms),
                "seat": entry.seat or None,
            }
        )
    return {
        "variant": layout.variant,
        "board": layout.board,
        "start": cards(layout.position),
        "line": format_line(history.line),
        "commands": commands,
    }


def ms_until(moment: dt.datetime | None) -> int | None:
    """Returns the time left, which clients are told because their own clocks may be wrong."""
    return None if moment is None else (moment - timezone.now()) // dt.timedelta(milliseconds=1)


def _move_codes(line: Line) -> list[str]:
    return [str(move) for move in line]


class Progress(NamedTuple):
    """How far a game had got at one moment, without the cards that were still in play."""

    elapsed_ms: int = 0
    cards_home: int = 0
    moves: int = 0
    status: str = Status.PLAYING
    foundations: tuple[int, ...] = (0, 0, 0, 0)


def progress_along(start: Position, log: Iterable[LogEntry]) -> list[Progress]:
    """Returns the progress at the start, and after each entry."""
    return [
        Progress(cards_home=start.cards_home, foundations=start.foundations),
        *(
            Progress(
                now.clock.read(now.at_ms),
                now.position.cards_home,
                now.moves,
                now.status,
                now.position.foundations,
            )
            for _, _, now in transitions(begin(start), log)
        ),
    ]
