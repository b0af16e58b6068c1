"""Who holds a connection to the database, or a lock in it, and for how long."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper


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
