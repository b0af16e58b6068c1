"""Asking Redis in a way that survives its being down, or silent."""

import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from redis import RedisError

from core.database import release_connection

logger = logging.getLogger(__name__)

T = TypeVar("T")

TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 1, "socket_timeout": 1}
REST_SECONDS = 5  # after a failure, or every request would wait out those timeouts

_resting_until = 0.0


def redis_or_else(ask_redis: Callable[[], T], ask_locally: Callable[[], T]) -> T:
    """Returns what `ask_redis` gives; or what `ask_locally` does, for a while after it fails."""
    global _resting_until
    if time.monotonic() >= _resting_until:
        release_connection()
        try:
            return ask_redis()
        except RedisError as error:
            _resting_until = time.monotonic() + REST_SECONDS
            logger.warning("Redis is unavailable; using this process's memory: %s", error)
    return ask_locally()
