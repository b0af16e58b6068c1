"""Putting a backup in the place of a SQLite site.

All of it is done with files and `sqlite3`, since the present database may be corrupt or gone.
Nothing of the site changes until the backup has been checked, and the site copied aside.
"""

import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from core import backups
from core.backups import DATABASE, SECRET
from freecell_site import environment

_WAL = f"{DATABASE}-wal"  # after a crash, it holds the last moves


@contextmanager
def held_off() -> Iterator[None]:
    """Keeps `restore` away while the site serves. If one is under way, it waits for that."""
    with _lock_file() as lock:
        locks.lock(lock, locks.LOCK_SH)
        yield


def restore(backup: Path) -> Path:
    """Makes a backup the site, and returns the folder that now holds what it has replaced."""
    site = settings.FREECELL_DATA_DIR
    _require_owner(site)
    if not (backup / DATABASE).is_file():
        raise CommandError(
            f"{backup} is not a backup, which is a folder that holds {DATABASE}. "
            "`freecell restore` alone lists this site's."
        )
    with _lock_file() as lock:
        if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB) or _is_open(site / DATABASE):
            raise CommandError(
                "The site is serving, or another command has its database open. Stop that first."
            )
        with ExitStack() as drafts:  # both are written before either takes its place
            if (secret := secret_of(backup)) and not environment.literal("SECRET_KEY"):
                drafts.enter_context(backups.replacing(site / SECRET)).write_text(secret)
            draft = drafts.enter_context(backups.replacing(site / DATABASE))
            shutil.copyfile(backup / DATABASE, draft)
            if (backup / _WAL).exists():
                shutil.copyfile(backup / _WAL, f"{draft}-wal")
            _check(draft, backup)
            kept = _copy_aside(site)
            # SQLite would apply these to the new database, and so corrupt it.
            for suffix in ("-wal", "-shm", "-journal"):
                (site / f"{DATABASE}{suffix}").unlink(missing_ok=True)
    return kept


def secret_of(backup: Path) -> str:
    """Returns a backup's secret key, which is empty if it has none."""
    file = backup / SECRET
    with suppress(UnicodeError):
        secret = file.read_text().strip() if file.exists() else ""
        if "\0" not in secret:
            return secret
    raise CommandError(f"{file} is damaged. Delete it to restore without it.")


def _lock_file() -> IO[str]:
    try:
        return (settings.FREECELL_DATA_DIR / "serving.lock").open("w")
    except OSError as error:
        raise CommandError(environment.unusable(settings.FREECELL_DATA_DIR, error)) from None


def _require_owner(site: Path) -> None:
    """Refuses root, unless the site runs as root. Its user is known by a file that it makes."""
    made_by_site = site / "start.lock"
    owner = (made_by_site if made_by_site.exists() else site).stat().st_uid
    if owner and sys.platform != "win32" and os.geteuid() == 0:
        raise CommandError(
            f"Run this as the site's own user, whose id is {owner}. It could not read what "
            "root restores."
        )


def _is_open(database: Path) -> bool:
    """Returns whether any program has the database open, as `freecell audit` may."""
    if not _has_content(database):  # SQLite would delete the journal beside it
        return False
    try:
        with closing(sqlite3.connect(database, timeout=0)) as probe:
            probe.execute("PRAGMA locking_mode=EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def _check(copy: Path, backup: Path) -> None:
    """Refuses a database that this release cannot serve. Any journal is folded into `copy`."""
    try:
        with closing(sqlite3.connect(copy)) as database:
            database.execute("PRAGMA journal_mode=DELETE")
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            applied = set()
            if database.execute("PRAGMA table_info(django_migrations)").fetchall():
                applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.OperationalError as error:  # such as a full disk
        raise CommandError(f"{backup} could not be checked: {error}.") from None
    except (sqlite3.DatabaseError, UnicodeError) as error:
        raise CommandError(f"{backup} is damaged: {error}. Try an older one.") from None
    if ("games", "0001_initial") not in applied:
        raise CommandError(f"{backup} is not a backup: its database holds no FreeCell site.")
    if unknown := applied - _known_migrations():
        raise CommandError(
            f"{backup} is from a newer release: this one has no migration "
            f"{'.'.join(min(unknown))}. Upgrade first, or take an older backup."
        )


def _known_migrations() -> set[tuple[str, str]]:
    on_disk = MigrationLoader(None).disk_migrations
    return {*on_disk, *(old for migration in on_disk.values() for old in migration.replaces)}


def _copy_aside(site: Path) -> Path:
    """Copies the site's files as they are, even if corrupt, into a new folder among the backups."""
    backups.root().mkdir(mode=0o700, exist_ok=True)
    prefix = f"replaced-{timezone.now():%Y-%m-%d-%H%M}-"
    kept = Path(tempfile.mkdtemp(prefix=prefix, dir=backups.root()))
    try:
        with backups.replacing(kept / SECRET) as draft:
            draft.write_text(environment.secret_key(site))
        for name in (_WAL, DATABASE):
            if _has_content(site / name):
                with backups.replacing(kept / name) as draft:
                    shutil.copyfile(site / name, draft)
    except OSError:
        shutil.rmtree(kept)
        raise
    return kept


def _has_content(file: Path) -> bool:
    """Returns False for an empty file too, since the settings make one of a missing database."""
    return file.exists() and file.stat().st_size > 0
