"""Backing up and migrating the database, so that an upgrade loses nothing and breaks no process."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper
from django.db import connection, migrations
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.operations.base import Operation
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import NOT_PROVIDED

from core import backups
from core.database import unpooled_connection
from staff.models import REPORT_SECONDS, Process

logger = logging.getLogger(__name__)

WATCH_SECONDS = 2.5 * REPORT_SECONDS  # so that one late report is not taken for a stop
_MIGRATION_LOCK = 0xF4EECE11
_ONLY_ADDING = (migrations.AddIndex, migrations.AlterModelOptions, migrations.CreateModel)


def migrate_if_safe() -> None:
    """Applies what is pending, unless older processes may be running and could not live with it."""
    if connection.vendor == "postgresql" and _has_been_migrated():
        executor = MigrationExecutor(connection)
        plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        unsafe = [migration for migration, _ in plan if not is_rolling(migration)]
        if unsafe and _may_others_be_serving():
            raise CommandError(
                f"This version has a migration, {unsafe[0]}, that processes of an older one cannot "
                "live with, and some may still be serving. Stop them all, back the database up, "
                "run `freecell migrate`, and start again. Nothing has been changed."
            )
    call_command("migrate", interactive=False, verbosity=0)


def is_rolling(migration: migrations.Migration) -> bool:
    """Returns whether older processes can go on beside it: it only adds, or sets `rolling`."""
    return getattr(migration, "rolling", all(map(_only_adds, migration.operations)))


def back_up_first(
    plan: list[tuple[migrations.Migration, bool]], stdout: OutputWrapper, **kwargs: Any
) -> None:
    """Backs a SQLite site up before any command migrates it."""
    if plan and connection.vendor == "sqlite" and _has_been_migrated():
        # By its first migration, so that a start that fails again and again cannot fill the disk.
        folder = backups.root() / f"before-{plan[0][0]}"
        try:
            backups.back_up(folder, replace=True)
        except backups.BackupFailed as error:
            raise CommandError(error) from None
        stdout.write(f"The database is about to change, so it has been backed up to {folder}.")
        stdout.flush()


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    """Holds a lock against the processes that share this data folder or this database."""
    with (settings.FREECELL_DATA_DIR / "start.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        if connection.vendor != "postgresql":
            yield
            return
        # A transaction's lock, since PgBouncer would leave a session's with whoever comes next.
        with closing(unpooled_connection()) as holder, holder.cursor() as cursor:
            holder.set_autocommit(False)
            cursor.execute("SET LOCAL lock_timeout = 0")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
            yield
            holder.rollback()


def _may_others_be_serving() -> bool:
    """Watches the processes' reports for a while, and returns whether any is renewed.

    A report's age would not tell: a process may have left it just now, or have another clock.
    """
    if Process._meta.db_table not in connection.introspection.table_names():
        return True  # the first release made no reports
    # Only these columns, since the table is still as the older version has it.
    reports = Process.objects.values_list("name", "reported_at")
    before = set(reports)
    if not before:
        return False
    logger.info("Waiting %d s before migrating, in case older processes serve.", WATCH_SECONDS)
    deadline = time.monotonic() + WATCH_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.5)
        if set(reports.all()) - before:
            return True
    return False


def _has_been_migrated() -> bool:
    return bool(MigrationRecorder(connection).applied_migrations())


def _only_adds(operation: Operation) -> bool:
    if isinstance(operation, migrations.AddField):  # older code inserts rows without it
        return operation.field.null or operation.field.db_default is not NOT_PROVIDED
    return isinstance(operation, _ONLY_ADDING)
