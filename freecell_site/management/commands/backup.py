from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error, connection


class Command(BaseCommand):
    help = "Copies a SQLite site into a new data folder. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="it must not exist yet")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This backs up SQLite. With DATABASE_URL, use pg_dump.")
        database = Path(connection.settings_dict["NAME"])
        if not database.exists():
            raise CommandError(f"There is no database at {database}. Check FREECELL_DATA_DIR.")
        # Under another name until it is whole, so that half a backup cannot pass for one.
        partial = folder / "partial"
        try:
            folder.mkdir(mode=0o700, parents=True)
            (folder / "secret_key").touch(mode=0o600)
            (folder / "secret_key").write_text(settings.SECRET_KEY)
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(partial)])
            partial.rename(folder / database.name)
        except (OSError, Error) as error:
            raise CommandError(f"The backup failed: {error}") from None
        self.stdout.write(f"Backed up to {folder}.")
