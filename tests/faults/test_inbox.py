"""The inbox's socket, on a server whose Redis fails and which then stops."""

import pytest

from accounts import inbox, relations
from tests.environment import REDIS
from tests.servers import Site
from tests.sockets import Socket

pytestmark = pytest.mark.hosted


def test_it_opens_while_redis_is_down_catches_up_and_is_closed_by_a_drain(
    transactional_db, pytestconfig, ada, ben
):
    redis = pytestconfig.stash[REDIS]
    with Site({"accounts.consumers.COUNT_CHECK.seconds": 0.2}) as site:
        earlier = Socket(site, "/ws/v1/inbox/", ada)
        assert earlier.receive()["unread"] == 0
        redis.stop()
        try:
            later = Socket(site, "/ws/v1/inbox/", ada)
            assert later.receive()["unread"] == 0
            relations.follow(ben, ada)
            assert [socket.receive()["unread"] for socket in (earlier, later)] == [1, 1]
        finally:
            redis.start()
        inbox.mark_read(ada.pk)
        assert [socket.receive()["unread"] for socket in (earlier, later)] == [0, 0]
        site.stop()
        assert [socket.close_code() for socket in (earlier, later)] == [4012, 4012]
