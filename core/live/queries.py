"""Reading the database from a socket."""

import logging
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.db import Error

from core.refusals import Unavailable

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


async def query(read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Raises `Unavailable` while the database is.

    Not on Channels' one shared thread, where one long log would hold up every other socket.
    """
    try:
        result: T = await database_sync_to_async(read, thread_sensitive=False)(*args, **kwargs)
    except Error as error:
        logger.error("The database is unavailable: %s", error)
        raise Unavailable from None
    return result
