"""`freecell export-games`: writes the site's public games, without their players."""

import json
import os
import re
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from games.models import Result
from games.wire.export import public_games

_MONTH = re.compile(r"[0-9]{4}-(0[1-9]|1[0-2])")
_INTERRUPTED = 130  # the shell's status for Ctrl-C


class Command(BaseCommand):
    help = "Write a line of JSON for each finished public game, with no names. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--month", metavar="YYYY-MM", help="only games that ended then, by UTC")

    def handle(self, *args: Any, **options: Any) -> None:
        month = options["month"]
        if month is not None and not _MONTH.fullmatch(month):
            raise CommandError(f"--month takes a year and a month, such as 2027-01, not {month!r}.")
        try:
            count = self._write_games(month)
        except OSError as error:
            # Python's last flush must not fail too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):  # that is a reader who has had enough
                raise CommandError(f"The games cannot be written: {error.strerror}.") from None
        except KeyboardInterrupt:
            raise SystemExit(_INTERRUPTED) from None
        else:
            self.stderr.write(f"Wrote {count:,} game{pluralize(count)}.", style_func=str)

    def _write_games(self, month: str | None) -> int:
        """Writes the games, with a progress bar if only that goes to a terminal. Counts them."""
        count, quiet = 0, self.stdout.isatty() or not sys.stderr.isatty()
        total = None if quiet else Result.objects.count()
        with tqdm(total=total, unit=" games", disable=quiet, leave=False) as progress:
            for game in public_games(month, progress.update):
                self.stdout.write(json.dumps(game, separators=(",", ":")))
                count += 1
        self.stdout.flush()
        return count
