"""`freecell mine-puzzles`: finds new puzzles, for this site or for a file."""

import secrets
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from games.solver import tasks
from modes.puzzles.finding.found import Found, Goal
from modes.puzzles.finding.sources import mine
from modes.puzzles.models import Puzzle
from modes.puzzles.starter import load_starter_set

MOST = 100_000
_INTERRUPTED = 130  # the shell's status for Ctrl-C


class Command(BaseCommand):
    help = "Find and prove new puzzles. Safe while serving. Ctrl-C keeps those found so far."
    requires_system_checks = []
    kept = 0

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("count", nargs="?", type=int, default=100, help="(default: 100)")
        parser.add_argument(
            "--goal", choices=[goal.value for goal in Goal], help="(default: half of each)"
        )
        parser.add_argument("--seed", help="any text: the same one gives the same puzzles")
        parser.add_argument(
            "--output", type=Path, metavar="FILE", help="write them to a new file, not to the site"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        count, seed = options["count"], options["seed"] or secrets.token_hex()
        if not 1 <= count <= MOST:
            raise CommandError(f"{count}: The count runs from 1 to {MOST:,}.")
        halves = {Goal.FINISH: count - count // 2, Goal.SURVIVE: count // 2}
        shares = {Goal(options["goal"]): count} if options["goal"] else halves
        try:
            if options["output"]:
                _write(options["output"], self._mine(shares, seed, is_known=lambda _: False))
            else:
                _store(self._mine(shares, seed, is_known=_is_stored))
        except KeyboardInterrupt:
            self.stderr.write(
                f"Stopped, with {self.kept} puzzle{pluralize(self.kept)} found and kept."
            )
            raise SystemExit(_INTERRUPTED) from None

    def _mine(
        self, shares: dict[Goal, int], seed: str, is_known: Callable[[str], bool]
    ) -> Iterator[Found]:
        """Yields each goal's share of new puzzles, and reports the rate at which they came."""
        tasks.prepare()
        for goal, wanted in shares.items():
            if not wanted:
                continue
            began, quiet = time.process_time(), not sys.stderr.isatty()
            puzzles = mine(goal, wanted, seed, is_known)
            for found in tqdm(puzzles, goal, wanted, unit=" puzzles", disable=quiet, smoothing=0):
                yield found
                self.kept += 1
            rate = wanted * 60 / (time.process_time() - began)
            self.stdout.write(
                f"Found {wanted} {goal} puzzle{pluralize(wanted)}: {rate:.0f} a CPU minute."
            )


def _write(path: Path, puzzles: Iterator[Found]) -> None:
    """Writes a line of JSON for each puzzle to a new file."""
    try:
        with path.open("x", encoding="ascii", newline="\n") as file:
            for found in puzzles:
                print(found.to_json(), file=file, flush=True)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}.") from None


def _store(puzzles: Iterator[Found]) -> None:
    """Migrates the site's database, and then adds each puzzle to it."""
    call_command("migrate", interactive=False, verbosity=0)
    load_starter_set()
    for found in puzzles:
        Puzzle.objects.bulk_create([Puzzle.of(found, Puzzle.Source.COMMAND)], ignore_conflicts=True)


def _is_stored(puzzle_id: str) -> bool:
    return Puzzle.objects.filter(pk=puzzle_id).exists()
