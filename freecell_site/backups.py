"""Copies of a SQLite site."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, connection


def back_up(folder: Path, *, replace: bool = False) -> None:
    """Copies the database and the secret into `folder`, which can then serve as a data folder."""
    database = folder / Path(connection.settings_dict["NAME"]).name
    # Under another name until it is whole, so that half a backup cannot pass for one.
    partial = folder / "partial"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=replace)
        partial.unlink(missing_ok=True)
        for file in (folder / "secret_key", partial):
            file.touch(mode=0o600)
        (folder / "secret_key").write_text(settings.SECRET_KEY)
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(partial)])
        partial.replace(database)
    except (OSError, Error) as error:
        raise CommandError(f"The backup to {folder} failed: {error}") from None
