"""Backups of a SQLite site: making one, listing them, and the daily one.

A backup is a folder with the database and the secret, as in a data folder. The database is put
there last, and whole, so a folder that has one is a finished backup.
"""

import datetime as dt
import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.files import locks
from django.db import Error, connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

logger = logging.getLogger(__name__)

DATABASE, SECRET = "freecell.sqlite3", "secret_key"
TASK = "Make the daily backup"
SPARE_BYTES = 50 * 2**20  # what a daily backup leaves free, so that moves can still be stored
_DRAFT = "partial-"
_OWN_FILES = {DATABASE, SECRET, f"{DATABASE}-journal"}
_DAILY_NAME = re.compile(r"daily-\d{4}-\d\d-\d\d")


class BackupFailed(Error):
    """A backup that was not made. Its message says where and why."""

    def __init__(self, folder: Path, cause: object) -> None:
        super().__init__(f"The backup to {folder} failed: {cause}")


class Backup(NamedTuple):
    folder: Path
    made_at: dt.datetime
    size: int

    @property
    def is_daily(self) -> bool:
        return bool(_DAILY_NAME.fullmatch(self.folder.name))


def root() -> Path:
    """Returns the folder in which the site keeps its own backups."""
    return settings.FREECELL_DATA_DIR / "backups"


def listed() -> list[Backup]:
    """Returns the finished backups in `root`, oldest first."""
    found = []
    for folder in root().glob("*"):
        with suppress(OSError):  # it is no backup, or is being pruned
            file = (folder / DATABASE).stat()
            made_at = dt.datetime.fromtimestamp(file.st_mtime, dt.UTC)
            found.append(Backup(folder, made_at, file.st_size))
    return sorted(found, key=lambda backup: (backup.made_at, backup.folder))


def last_daily() -> Backup | None:
    return next((backup for backup in reversed(listed()) if backup.is_daily), None)


def are_daily() -> bool:
    """Returns whether this site backs itself up."""
    return connection.vendor == "sqlite" and settings.FREECELL_BACKUPS > 0


def back_up(folder: Path, *, replace: bool = False) -> None:
    """Copies the database and the secret into `folder`. It only reads, so no move waits for it."""
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=replace)
        with replacing(folder / SECRET) as draft:
            draft.write_text(settings.SECRET_KEY)
        with replacing(folder / DATABASE) as draft, connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(draft)])
    except (OSError, Error) as error:
        raise BackupFailed(folder, error) from None


def back_up_daily() -> None:
    """Makes the backup of this UTC date unless it is there, and deletes the oldest ones."""
    folder = root() / f"daily-{timezone.now():%Y-%m-%d}"
    with (settings.FREECELL_DATA_DIR / "backup.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        _prune(until=folder.name)  # what a crash has left may be what fills the disk
        if not (folder / DATABASE).exists():
            _require_room(folder)
            back_up(folder, replace=True)
            logger.info("Backed up to %s.", folder)
            _prune(until=folder.name)


def room_needed() -> int:
    """Returns how many bytes must be free for the next daily backup."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0]) + SPARE_BYTES


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Gives an empty private draft, which becomes `file` once it is whole and on the disk."""
    draft = file.with_name(_DRAFT + file.name)
    _remove_with_journals(draft)
    try:
        draft.touch(mode=0o600)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(file)
    finally:
        _remove_with_journals(draft)
    with suppress(OSError):  # not every system can flush a folder
        _flush_folder(file.parent)


def _flush_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _remove_with_journals(draft: Path) -> None:
    for suffix in ("", "-journal", "-wal", "-shm"):
        Path(f"{draft}{suffix}").unlink(missing_ok=True)


def _require_room(folder: Path) -> None:
    free = shutil.disk_usage(root() if root().is_dir() else root().parent).free
    if free < (needed := room_needed()):
        cause = f"it needs {filesizeformat(needed)} free, and the disk has {filesizeformat(free)}."
        raise BackupFailed(folder, cause)


def _prune(*, until: str) -> None:
    """Deletes the unfinished daily backups, and all but the newest of the finished ones.

    Any with a later name than `until` was made by a wrong clock, and must not crowd out the rest.
    """
    own = sorted(folder for folder in root().glob("*") if folder.name <= until and _is_own(folder))
    kept = [folder for folder in own if (folder / DATABASE).exists()][-settings.FREECELL_BACKUPS :]
    for folder in set(own) - set(kept):
        (folder / DATABASE).unlink(missing_ok=True)  # first, so that what is left is no backup
        shutil.rmtree(folder)


def _is_own(folder: Path) -> bool:
    """Returns whether this is a daily backup that the host has not renamed or added to."""
    if folder.is_symlink() or not _DAILY_NAME.fullmatch(folder.name):
        return False
    try:
        return {file.name.removeprefix(_DRAFT) for file in folder.iterdir()} <= _OWN_FILES
    except OSError:  # a file, or another user's folder
        return False
