"""The `freecell` command: `manage.py` by another name."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError, connection


def main() -> None:
    """Runs a management command, reporting a bad setting or database in one line."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
    try:
        # Django would hide a wrong setting behind "Unknown command".
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(f"freecell: {error}")
    try:
        execute_from_command_line()
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        place = f"in FREECELL_DATA_DIR ({settings.FREECELL_DATA_DIR})"
        if connection.vendor == "postgresql":
            place = "at DATABASE_URL"
        sys.exit(f"freecell: The database {place} cannot be used: {error}")
    except DatabaseError as error:
        name = getattr(error.__cause__, "sqlite_errorname", "")
        if "--traceback" in sys.argv or not name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise
        sys.exit(
            f"freecell: The database in {settings.FREECELL_DATA_DIR} is damaged: {error}. "
            "`freecell restore` lists the backups that can replace it."
        )
