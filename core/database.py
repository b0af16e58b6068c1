"""Who holds a connection to the database, and for how long."""

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper


def unpooled_connection() -> BaseDatabaseWrapper:
    pooled = connections[DEFAULT_DB_ALIAS]
    options = {name: it for name, it in pooled.settings_dict["OPTIONS"].items() if name != "pool"}
    return type(pooled)({**pooled.settings_dict, "OPTIONS": options, "CONN_MAX_AGE": None})


def use_own_connection() -> None:
    """Gives this thread a lasting connection outside the pool, which pages cannot use up."""
    connections[DEFAULT_DB_ALIAS] = unpooled_connection()


def release_connection() -> None:
    """Call it before waiting for anything else. The next query takes one from the pool again."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()
