"""`freecell audit`: replays every stored game through the rules, and compares its result."""

import sys
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from core.refusals import Refusal
from games.engine.history import History, apply, begin, judge
from games.engine.moves import format_line
from games.models import Game, Result
from games.play.log import result_of

_COMPARED = [
    "player_id",
    "kind",
    "deal",
    "daily_id",
    "status",
    "elapsed_ms",
    "moves",
    "undos",
    "assisted",
    "late",
    "finished_at",
    "unranked_reason",
]
_BATCH = 500


class _Fault(Exception):
    """What is wrong with a log."""


class Command(BaseCommand):
    help = "Replay every stored game and compare it with its recorded result. Safe while serving."

    def handle(self, *args: Any, **options: Any) -> None:
        checked = faulty = 0
        quiet = not sys.stderr.isatty()
        for game in tqdm(_every_game(), total=Game.objects.count(), unit=" games", disable=quiet):
            checked += 1
            # A game that ends while it is being read looks wrong once, but not twice.
            if (
                _fault(game)
                and (again := Game.objects.filter(pk=game.pk).first())
                and (fault := _fault(again))
            ):
                faulty += 1
                self.stdout.write(f"{game.pk}: {fault}")
        if faulty:
            raise CommandError(f"{faulty:,} of {checked:,} games do not agree with their logs.")
        self.stdout.write(f"All {checked:,} games agree with their logs.")


def _every_game() -> Iterator[Game]:
    games, after = Game.objects.select_related("layout", "result").order_by("pk"), ""
    while batch := list(games.filter(pk__gt=after)[:_BATCH]):
        yield from batch
        after = batch[-1].pk


def _fault(game: Game) -> str | None:
    stored: Result | None = getattr(game, "result", None)
    try:
        history = _replay(game)
    except _Fault as fault:
        return str(fault)
    if not stored:
        return "It is over, but has no result." if history.is_over else None
    replayed = result_of(game, history)
    return "; ".join(
        f"{name} is recorded as {getattr(stored, name)}, but replays as {getattr(replayed, name)}"
        for name in _COMPARED
        if getattr(stored, name) != getattr(replayed, name)
    )


def _replay(game: Game) -> History:
    history, entries = begin(game.layout.position), game.commands.entries()
    if game.commands.filter(seq__lte=len(entries)).count() != len(entries):
        raise _Fault("Its log has a gap.")
    for seq, entry in enumerate(entries, 1):
        try:
            played = judge(history, entry.order)
        except Refusal as refusal:
            raise _Fault(f"Command {seq} is against the rules. {refusal}") from None
        if played != entry.played:
            raise _Fault(f"Command {seq} should have played {format_line(played)!r}.")
        if entry.at_ms < history.at_ms:
            raise _Fault(f"Command {seq} is dated before the one before it.")
        history = apply(history, entry)
    return history
