"""A site of the benchmark's own, on loopback, which this process can also reach through Django."""

import argparse
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django

from tests.servers import SETTINGS, Postgres, Redis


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
                DATABASE_URL=stack.enter_context(Postgres()).spare_url,
                REDIS_URL=stack.enter_context(Redis()).url,
                SECRET_KEY="a key for the benchmarks alone",
            )
        django.setup()
        yield
