"""The statistics by which SQLite plans queries. PostgreSQL keeps its own.

Without them SQLite can walk a whole table for each row. `PRAGMA optimize` looks only at what its
own connection has queried, and a sample misjudges a column that is nearly all one value.
"""

import time

from django.db import connection

_FEWEST_ROWS = 100  # with no statistics a table is taken for a large one, which is the safe guess
_REST_SECONDS = 0.05  # SQLite has no queue for its lock, so moves need the gaps


def update_statistics() -> None:
    """Analyses each table that has doubled in size since it last was, an index at a time."""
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
