"""Sockets in the test's own process, through Channels' `WebsocketCommunicator`.

A test that uses them needs the fixture `sockets_in_this_process`.
"""

import asyncio
from functools import wraps

from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator
from django.conf import settings

from freecell_site.routing import sockets
from tests.factories import session_key

PATIENCE = 10  # seconds


def in_a_loop(test):
    """Runs an async test on an event loop of its own."""
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


async def call(function, *arguments):
    """Calls the site's synchronous code from a thread, as a view or a task does."""
    return await database_sync_to_async(function)(*arguments)


async def communicator(path, user=None, *, token=None):
    headers = {"host": "localhost", "origin": "http://localhost"}
    if token:
        headers = {"authorization": f"Bearer {token}"}
    elif user:
        headers["cookie"] = f"{settings.SESSION_COOKIE_NAME}={await call(session_key, user)}"
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    return WebsocketCommunicator(sockets, path, encoded)
