"""A site of the benchmark's own, on loopback, which this process can also reach through Django."""

import argparse
import gc
import os
import resource
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import django
import psutil
from django.conf import settings
from django.db import connection

from tests.servers import ROOT, SETTINGS, Postgres, Redis, Server, wait_until

Row = dict[str, Any]


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--hosted", action="store_true", help="run on PostgreSQL and Redis")
    return parser


@contextmanager
def storage(*, hosted: bool) -> Iterator[None]:
    """Sets Django up on an empty database. Import models only inside."""
    with ExitStack() as stack:
        for name in SETTINGS:
            os.environ.pop(name, None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="freecell_site.settings",
            FREECELL_DATA_DIR=stack.enter_context(tempfile.TemporaryDirectory()),
            FREECELL_RATE_LIMITS="off",
        )
        if hosted:
            os.environ.update(
                DATABASE_URL=stack.enter_context(Postgres(fsync=True)).spare_url,
                REDIS_URL=stack.enter_context(Redis()).url,
                SECRET_KEY="a key for the benchmarks alone",
            )
        django.setup()
        # This process's threads come and go, and each would keep a connection of the pool.
        settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
        yield


class StockServer(Server):
    """Plain Daphne, serving a baseline."""

    ready_message = "Listening on"

    def __init__(self, module: str) -> None:
        super().__init__()
        self.url, self.options = f"http://127.0.0.1:{self.port}", {"cwd": ROOT}
        self.application = f"benchmarks.{module}:application"

    def command(self) -> list[str]:
        arguments = ["-p", str(self.port), "--access-log", os.devnull, self.application]
        return [sys.executable, "-m", "daphne", *arguments]


def cpu_seconds(server: Server) -> float:
    return float(sum(psutil.Process(server.process.pid).cpu_times()[:2]))


def chosen_parts(description: str | None, parts: Collection[str]) -> argparse.Namespace:
    parser = arguments(description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    options.parts = options.parts or list(parts)
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192), hard))
    gc.set_threshold(2000, 5, 10_000)  # the clients' own pauses would be blamed on the server
    return options


def threads(server: Server) -> int:
    return int(psutil.Process(server.process.pid).num_threads())


def insert(model: Any, rows: list[Row]) -> None:
    """Inserts rows without the ORM, which would take minutes. Missing fields get their defaults."""
    if "username" in rows[0]:
        from accounts.signing_in.scripts import folded, look

        rows = [
            row | {"folded_name": folded(row["username"]), "name_look": look(row["username"])}
            for row in rows
        ]
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    fields = [field for field in fields if field.attname in rows[0] or not field.primary_key]
    defaults = {
        field.attname: field.get_db_prep_save(field.get_default(), connection) for field in fields
    }
    values = (tuple((defaults | row).values()) for row in rows)
    names = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    table = f"{model._meta.db_table} ({names})"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(
                f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(fields))})", values
            )
            return
        with cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in values:
                copy.write_row(row)


def await_upkeep() -> None:
    """After rows are added in bulk, lets happen what a serving site does within minutes."""
    from core.database import update_statistics

    update_statistics()
    if connection.vendor == "postgresql":  # its own autovacuum, at the default thresholds
        connection.close()  # which reports this connection's writes
        time.sleep(2)
        wait_until(lambda: time.sleep(2) or not _tables_due_for_autovacuum(), 600)


def _tables_due_for_autovacuum() -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_user_tables "
            "WHERE n_mod_since_analyze > 1000 + 0.2 * n_live_tup"
        )
        return int(cursor.fetchone()[0])
