from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from core import backups


class Command(BaseCommand):
    help = "Copies a SQLite site into a new data folder. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="it must not exist yet")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This backs up SQLite. With DATABASE_URL, use pg_dump.")
        if not connection.introspection.table_names():
            folder_in_use = settings.FREECELL_DATA_DIR
            raise CommandError(f"There is no site in {folder_in_use}. Check FREECELL_DATA_DIR.")
        try:
            backups.back_up(folder)
        except backups.BackupFailed as error:
            raise CommandError(error) from None
        self.stdout.write(f"Backed up to {folder}.")
