from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.template.defaultfilters import filesizeformat

from core import backups
from freecell_site import environment, restoring


class Command(BaseCommand):
    help = "Puts a backup in the place of a SQLite site, and keeps what it replaces."
    requires_system_checks = []  # some open the database, which may be corrupt

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "backup",
            nargs="?",
            metavar="BACKUP",
            help="a backup's name, or the path of its folder; without one, they are listed",
        )

    def handle(self, *args: Any, backup: str | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This restores SQLite. With DATABASE_URL, use pg_restore.")
        if not backup:
            self.list_backups()
            return
        try:
            is_name = len(Path(backup).parts) == 1 and (backups.root() / backup).exists()
            self.restore(backups.root() / backup if is_name else Path(backup))
        except OSError as error:
            raise CommandError(f"{backup} could not be restored: {error}") from None

    def list_backups(self) -> None:
        found = backups.listed()
        if not found:
            self.stdout.write(f"There is no backup in {backups.root()}.")
            return
        self.stdout.write(f"In {backups.root()}, oldest first:")
        for folder, made_at, size in found:
            megabytes = filesizeformat(size).replace("\xa0", " ")
            self.stdout.write(f"  {made_at:%Y-%m-%d %H:%M} UTC  {megabytes:>9}  {folder.name}")
        self.stdout.write("To put one back, stop the site and run: freecell restore NAME")

    def restore(self, backup: Path) -> None:
        kept = restoring.restore(backup)
        secret = restoring.secret_of(backup)
        self.stdout.write(f"Restored {backup}. What it replaced is kept in {kept}.")
        if not secret:
            self.stdout.write("It has no secret key, so players may have to sign in again.")
        elif secret != environment.secret_key(settings.FREECELL_DATA_DIR):
            self.stdout.write(
                f"SECRET_KEY differs from {backup / backups.SECRET}. Set it to that, or everyone "
                "is signed out and guests lose their games."
            )
