"""`freecell audit`: replays every stored game through the rules, and compares its result."""

import sys
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.models import Game
from games.moderation.audit import fault_in

_BATCH = 500
_READINGS = 3
_GAMES = Game.objects.select_related("layout", "result", "entrant").order_by("pk")


class Command(BaseCommand):
    help = "Replay every stored game and compare it with its recorded result. Safe while serving."

    def handle(self, *args: Any, **options: Any) -> None:
        checked = faulty = 0
        quiet = not sys.stderr.isatty()
        for game in tqdm(_every_game(), total=Game.objects.count(), unit=" games", disable=quiet):
            checked += 1
            if fault := _lasting_fault(game):
                faulty += 1
                self.stdout.write(f"{game.pk}: {fault}")
        if faulty:
            raise CommandError(f"{faulty:,} of {checked:,} games do not agree with their logs.")
        self.stdout.write(f"All {checked:,} games agree with their logs.")


def _lasting_fault(game: Game) -> str | None:
    """A game that is played while it is being read can look wrong, so it is read again."""
    for _ in range(_READINGS):
        if not (fault := fault_in(game)) or not (again := _GAMES.filter(pk=game.pk).first()):
            return None
        game = again
    return fault


def _every_game() -> Iterator[Game]:
    after = ""
    while batch := list(_GAMES.filter(pk__gt=after)[:_BATCH]):
        yield from batch
        after = batch[-1].pk
