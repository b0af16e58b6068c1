"""The cache when Redis is configured."""

from functools import cache
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from core.shared_store import TIMEOUTS, redis_or_else


@cache
def _redis(location: str) -> RedisCache:
    """Returns the process's one Redis cache. Django would make a pool for each thread."""
    return RedisCache(location, {"OPTIONS": TIMEOUTS})


def _redis_or_local(operation: str) -> Any:
    """Returns a cache method that runs `operation` on Redis, or locally while Redis is down."""

    def call(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        return redis_or_else(
            lambda: getattr(self.redis, operation)(*args, **kwargs),
            lambda: getattr(self.local, operation)(*args, **kwargs),
        )

    return call


class SharedCache(BaseCache):
    """Redis, or this process's memory while Redis is down.

    allauth's sign-in would otherwise fail for as long as the outage lasts.
    """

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
