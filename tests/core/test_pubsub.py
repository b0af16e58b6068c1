import asyncio
import threading

import pytest
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from core.realtime import pubsub
from core.realtime.feeds import Feed


@pytest.fixture
def one_process(settings):
    settings.CHANNEL_LAYERS = {"default": settings.CHANNEL_LAYERS["default"]}


def test_a_message_from_another_thread_is_heard_on_the_loop_of_the_sockets(one_process):
    async def listen():
        heard, subscriptions = asyncio.Queue(), pubsub.Subscriptions()
        subscriptions.add("topic", lambda item: heard.put_nowait((item, threading.get_ident())))
        threading.Thread(target=pubsub.publish, args=["topic", {"from": "a task"}]).start()
        try:
            return await heard.get()
        finally:
            subscriptions.cancel()

    assert asyncio.run(listen()) == ({"from": "a task"}, threading.get_ident())


def test_a_message_waits_for_the_commit_and_a_rollback_sends_none(transactional_db, monkeypatch):
    sent = []
    monkeypatch.setattr(pubsub, "publish", lambda topic, item: sent.append(topic))
    with transaction.atomic():
        pubsub.publish_on_commit("kept", {})
        with transaction.atomic():
            pubsub.publish_on_commit("undone", {})
            transaction.set_rollback(True)
        assert sent == []
    assert sent == ["kept"]


def fail(*arguments):
    raise RuntimeError("one socket's fault")


@pytest.mark.parametrize("is_relayed", [False, pytest.param(True, marks=pytest.mark.hosted)])
def test_a_listener_that_fails_keeps_a_message_from_no_other(is_relayed, caplog):
    async def listen():
        heard, subscriptions = asyncio.Queue(), pubsub.Subscriptions()
        subscriptions.add("topic", lambda item: fail() if item["fails"] else None)
        subscriptions.add("topic", heard.put_nowait)
        await asyncio.sleep(0.5 * is_relayed)  # for the relay to subscribe
        if is_relayed:
            await get_channel_layer("redis").group_send("pubsub", {"type": "another program's"})
        for fails in (True, False):
            if is_relayed:
                message = {"from": "elsewhere", "topic": "topic", "message": {"fails": fails}}
                await get_channel_layer("redis").group_send("pubsub", message)
            else:
                pubsub.publish("topic", {"fails": fails})
        try:
            return [await asyncio.wait_for(heard.get(), 10) for _ in range(2)]
        finally:
            subscriptions.cancel()

    assert asyncio.run(listen()) == [{"fails": True}, {"fails": False}]
    assert "one socket's fault" in caplog.text


def test_a_group_reaches_its_channels_once_each_until_they_leave(one_process):
    async def talk():
        layer = get_channel_layer()
        stays, leaves = await layer.new_channel(), await layer.new_channel()
        for channel in (stays, stays, leaves):
            await layer.group_add("table", channel)
        await asyncio.to_thread(async_to_sync(layer.group_send), "table", {"type": "first"})
        await layer.group_discard("table", leaves)
        await layer.group_send("table", {"type": "second"})
        await layer.send(leaves, {"type": "own"})
        async with asyncio.timeout(10):
            return [(await layer.receive(name))["type"] for name in (stays, stays, leaves, leaves)]

    assert asyncio.run(talk()) == ["first", "second", "first", "own"]


def test_a_consumer_that_crashes_leaves_no_channel_behind(one_process):
    async def crash(channels):
        channels.append(await get_channel_layer().new_channel())
        await get_channel_layer().group_add("table", channels[0])
        fail()

    async def afterwards():
        channels = []
        await asyncio.gather(crash(channels), return_exceptions=True)
        await get_channel_layer().group_send("table", {"type": "late"})
        await get_channel_layer().receive(channels[0])

    with pytest.raises(KeyError):
        asyncio.run(afterwards())


def test_a_command_with_no_event_loop_can_send_to_a_group(caplog):
    async_to_sync(get_channel_layer().group_send)("table", {"type": "nobody.hears"})
    assert caplog.text == ""


def test_a_feed_outlives_a_member_and_a_reading_that_fail():
    class Counter(Feed):
        readings = 0

        async def refresh(self):
            self.readings += 1
            self.mark_stale()
            if self.readings == 1:
                fail()
            self.mark_changed()

    async def follow():
        told = asyncio.Queue()

        async def failing(feed):
            fail()

        Counter.join("key", failing)
        feed = Counter.join("key", told.put)
        async with asyncio.timeout(10):
            while (await told.get()).readings < 3:
                pass
        feed.close()
        return feed.readings

    assert asyncio.run(follow()) >= 3
