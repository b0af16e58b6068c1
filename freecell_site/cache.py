"""The cache when Redis is configured."""

import logging
from functools import cache
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)


@cache
def _redis(location: str) -> RedisCache:
    """One connection pool for the process: under ASGI, Django would make one for each request."""
    return RedisCache(location, {"OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1}})


def _redis_or_local(operation: str) -> Any:
    def call(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(self.redis, operation)(*args, **kwargs)
        except RedisError as error:
            logger.warning("Redis is unavailable; using this process's cache: %s", error)
            return getattr(self.local, operation)(*args, **kwargs)

    return call


class SharedCache(BaseCache):
    """Redis, or this process's memory while Redis is down: signing in keeps working."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.redis = _redis(location)
        self.local = LocMemCache(__name__, {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    add = _redis_or_local("add")
    get = _redis_or_local("get")
    get_many = _redis_or_local("get_many")
    set = _redis_or_local("set")
    touch = _redis_or_local("touch")
    incr = _redis_or_local("incr")
    delete = _redis_or_local("delete")
    clear = _redis_or_local("clear")
