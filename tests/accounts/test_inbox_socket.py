"""The inbox's socket, through Channels' `WebsocketCommunicator`: no server is needed."""

import pytest

from accounts import inbox, relations
from accounts.access.sockets import SESSION_CHECK
from accounts.consumers import COUNT_CHECK
from core.realtime import limits, pubsub
from core.realtime.sockets import CLOSE_RESTARTING, BaseConsumer
from tests.communicators import PATIENCE, call, communicator, in_a_loop
from tests.factories import token_of

pytestmark = pytest.mark.usefixtures("sockets_in_this_process")


async def socket_of(user=None, *, token=None):
    return await communicator("/ws/v1/inbox/", user, token=token)


async def opened(user=None, *, token=None, unread=0):
    socket = await socket_of(user, token=token)
    assert await socket.connect(PATIENCE) == (True, None)
    assert await socket.receive_json_from(PATIENCE) == {"type": "inbox", "unread": unread}
    return socket


async def next_count(socket):
    return (await socket.receive_json_from(PATIENCE))["unread"]


async def close_code(socket):
    return (await socket.receive_output(PATIENCE))["code"]


@in_a_loop
async def test_each_page_of_a_player_hears_of_a_change_and_nobody_else_does(ada, ben):
    pages, bens = [await opened(ada), await opened(ada)], await opened(ben)
    await call(relations.follow, ben, ada)
    assert [await next_count(page) for page in pages] == [1, 1]
    await pages[0].disconnect()
    await call(inbox.mark_read, ada.pk)
    assert await next_count(pages[1]) == 0
    assert await bens.receive_nothing()


@in_a_loop
async def test_a_change_that_leaves_the_count_as_it_was_sends_nothing(ada, ben):
    await call(relations.follow, ben, ada)
    socket = await opened(ada, unread=1)
    await call(relations.unfollow, ben, ada)
    await call(relations.follow, ben, ada)
    assert await socket.receive_nothing()


@in_a_loop
async def test_it_catches_up_each_time_that_a_message_is_lost(ada, ben, monkeypatch):
    monkeypatch.setattr(pubsub, "publish", lambda topic, message: None)
    monkeypatch.setattr(COUNT_CHECK, "seconds", 0.01)
    socket = await opened(ada)
    await call(relations.follow, ben, ada)
    assert await next_count(socket) == 1
    await call(inbox.mark_read, ada.pk)
    assert await next_count(socket) == 0


@pytest.mark.parametrize(("token", "code"), [(None, 1000), ("fct_wrong", 4401)])
@in_a_loop
async def test_a_guest_and_a_bad_token_are_declined(token, code):
    socket = await socket_of(token=token)
    assert await socket.connect(PATIENCE) == (False, code)
    await socket.disconnect()


@pytest.mark.parametrize("frame", [{"text_data": "{}"}, {"text_data": "?"}, {"bytes_data": b"?"}])
@in_a_loop
async def test_sending_anything_closes_it(ada, frame):
    socket = await opened(ada)
    await socket.send_to(**frame)
    assert await close_code(socket) == 4403


@in_a_loop
async def test_it_closes_when_its_token_is_revoked(ada):
    socket = await opened(token=await call(token_of, ada))
    await call(ada.tokens.all().delete)
    assert await close_code(socket) == 4401


@in_a_loop
async def test_it_closes_when_its_session_ends(ada, monkeypatch):
    monkeypatch.setattr(SESSION_CHECK, "seconds", 0.01)
    socket = await opened(ada)
    await call(ada.set_password, "a new password")
    await call(ada.save)
    assert await close_code(socket) == 4401


@in_a_loop
async def test_a_server_that_stops_can_close_it_and_it_then_says_no_more(ada, ben):
    socket = await opened(ada)
    for consumer in BaseConsumer.running:
        consumer.hang_up_when_idle(CLOSE_RESTARTING)
    assert await close_code(socket) == 4012
    await call(relations.follow, ben, ada)
    assert await socket.receive_nothing()
    await socket.disconnect()
    assert not BaseConsumer.running


@in_a_loop
async def test_an_address_may_have_only_so_many_at_once(ada, settings, monkeypatch):
    settings.FREECELL_RATE_LIMITS = True
    monkeypatch.setattr(limits, "MOST_SOCKETS", 1)
    first, second = await opened(ada), await socket_of(ada)
    assert await second.connect(PATIENCE) == (False, 4429)
    await first.disconnect()
    await opened(ada)
