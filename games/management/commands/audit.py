"""`freecell audit`: works out again what is stored about games, duels and ratings."""

import sys
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.moderation.audit import Check, every_check

_BATCH = 500
_READINGS = 3


class Command(BaseCommand):
    help = "Replay every stored game, and check results, duels and ratings. Safe while serving."

    def handle(self, *args: Any, **options: Any) -> None:
        games, *others = every_check()
        checks = [games, *(check for check in others if check.rows.exists())]
        failures = [failure for failure in map(self.run, checks) if failure]
        if failures:
            raise CommandError(" ".join(failures))

    def run(self, check: Check) -> str | None:
        """Checks every row, and prints each fault. Returns a summary if there were any."""
        checked = faulty = 0
        quiet, total = not sys.stderr.isatty(), check.rows.count()
        for row in tqdm(_every_row(check), total=total, unit=f" {check.things}", disable=quiet):
            checked += 1
            if fault := _lasting_fault(check, row):
                faulty += 1
                self.stdout.write(f"{row}: {fault}")
        if faulty:
            return f"{faulty:,} of {checked:,} {check.things} do not agree with {check.source}."
        self.stdout.write(f"All {checked:,} {check.things} agree with {check.source}.")
        return None


def _lasting_fault(check: Check, row: Any) -> str | None:
    """Returns a row's fault only if it shows on several readings.

    What changes while it is being read can look wrong.
    """
    for _ in range(_READINGS):
        fault = check.fault_in(row)
        if not fault:
            return None
        row = check.rows.filter(pk=row.pk).first()
        if not row:
            return None
    return fault


def _every_row(check: Check) -> Iterator[Any]:
    """Yields the check's rows, read in batches so that no query stays open."""
    rest = check.rows.order_by("pk")
    while batch := list(rest[:_BATCH]):
        yield from batch
        rest = check.rows.order_by("pk").filter(pk__gt=batch[-1].pk)
