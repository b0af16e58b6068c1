import datetime as dt
from contextlib import ExitStack

import pytest
from django.contrib.auth.hashers import make_password

from accounts.visitors import Visitor
from core import limits
from core.limits import Allowance
from core.refusals import Overloaded, RateLimited
from tests.environment import REDIS

TRIES = Allowance("tries", per_player=2, per_address=10)


def spend_all(visitor):
    for _ in range(TRIES.per_player):
        TRIES.spend(visitor)
    with pytest.raises(RateLimited, match="too many tries"):
        TRIES.spend(visitor)


def test_an_allowance_is_back_after_a_minute(settings, set_time, time_machine):
    settings.FREECELL_RATE_LIMITS, settings.REDIS_URL = True, ""
    set_time("2030-05-01 12:00")
    spend_all(visitor := Visitor(guest_id="patient"))
    time_machine.shift(dt.timedelta(seconds=59))
    with pytest.raises(RateLimited):
        TRIES.spend(visitor)
    time_machine.shift(dt.timedelta(seconds=1))
    spend_all(visitor)


@pytest.mark.hosted
def test_it_is_counted_in_redis_and_in_the_process_while_that_is_down(
    fresh_allowances, pytestconfig
):
    redis, visitor = pytestconfig.stash[REDIS], Visitor(user_id=1)
    spend_all(visitor)
    assert not limits.local_limiter().storage.storage
    redis.stop()
    try:
        spend_all(visitor)
    finally:
        redis.start()


def test_only_so_many_wait_at_once_and_each_gives_its_place_back():
    for _ in range(2):
        with ExitStack() as waiting:
            for _ in range(limits.MOST_WAITING):
                waiting.enter_context(limits.long_wait())
            with pytest.raises(Overloaded):
                make_password("a password")
    assert make_password("a password")
