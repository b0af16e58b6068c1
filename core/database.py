"""The database's connections, locks and time, and the statistics by which SQLite plans queries."""

import datetime as dt
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import DateTimeField, Expression
from django.utils import timezone

_FEWEST_ROWS = 100  # with no statistics a table is taken for a large one, which is the safe guess
_REST_SECONDS = 0.05  # SQLite has no queue for its lock, so moves need the gaps


class FromNow(Expression):
    """A time that is counted from whenever its query runs, so that the query can be built once.

    Unlike Django's `Now`, it goes by this process's clock, as every stored time does.
    """

    def __init__(self, offset: dt.timedelta = dt.timedelta()) -> None:
        super().__init__(output_field=DateTimeField())
        self.offset = offset

    def as_sql(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, list[Any]]:
        return "%s", [connection.ops.adapt_datetimefield_value(timezone.now() + self.offset)]


def unpooled_connection() -> BaseDatabaseWrapper:
    """Returns a new connection to the database, outside the pool."""
    pooled = connections[DEFAULT_DB_ALIAS]
    options = dict(pooled.settings_dict["OPTIONS"])
    options.pop("pool", None)
    age = pooled.settings_dict["CONN_MAX_AGE"] or None  # with a pool, it has to be 0
    return type(pooled)({**pooled.settings_dict, "OPTIONS": options, "CONN_MAX_AGE": age})


def use_own_connection() -> None:
    """Gives this thread a lasting connection outside the pool, which pages cannot use up."""
    connections[DEFAULT_DB_ALIAS] = unpooled_connection()


def release_connection() -> None:
    """Returns this thread's connection to the pool, before a wait. The next query takes one."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """Opens a transaction that no other of that name overlaps, on any process."""
    with transaction.atomic():  # on SQLite, this alone takes the lock
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
        yield


def update_statistics() -> None:
    """Analyses each table that has doubled in size since it last was, an index at a time.

    PostgreSQL keeps its own statistics. Without any, SQLite can walk a whole table for each row.
    `PRAGMA optimize` looks only at what its own connection has queried, and a sample misjudges a
    column that is nearly all one value.
    """
    if connection.vendor != "sqlite":
        return
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names(cursor)
        counts = ", ".join(f"(SELECT count(*) FROM {quote(table)})" for table in tables)
        sizes = cursor.execute(f"SELECT {counts}").fetchone()
        known = _known_sizes()
        for table, rows in zip(tables, sizes, strict=True):
            if rows >= max(2 * known.get(table, 0), _FEWEST_ROWS):
                indexes = cursor.execute("SELECT name FROM pragma_index_list(%s)", [table])
                for (index,) in indexes.fetchall():
                    cursor.execute(f"ANALYZE {quote(index)}")
                    time.sleep(_REST_SECONDS)


def _known_sizes() -> dict[str, int]:
    """Returns the number of rows that each table had when it was last analysed."""
    with connection.cursor() as cursor:
        if not cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_stat1'").fetchone():
            return {}
        # An index's statistics begin with its number of rows.
        sizes = "SELECT tbl, max(CAST(stat AS INTEGER)) FROM sqlite_stat1 GROUP BY tbl"
        return dict(cursor.execute(sizes).fetchall())
