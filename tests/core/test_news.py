import asyncio
import threading

from django.db import transaction

from core.live import news


def test_news_from_another_thread_is_heard_on_the_loop_of_the_sockets(settings):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

    async def listen():
        heard, subscriptions = asyncio.Queue(), news.Subscriptions()
        subscriptions.add("topic", lambda item: heard.put_nowait((item, threading.get_ident())))
        threading.Thread(target=news.publish, args=["topic", {"from": "a chore"}]).start()
        try:
            return await heard.get()
        finally:
            subscriptions.cancel()

    assert asyncio.run(listen()) == ({"from": "a chore"}, threading.get_ident())


def test_news_waits_for_the_commit_and_a_rollback_sends_none(transactional_db, monkeypatch):
    sent = []
    monkeypatch.setattr(news, "publish", lambda topic, item: sent.append(topic))
    with transaction.atomic():
        news.publish_on_commit("kept", {})
        with transaction.atomic():
            news.publish_on_commit("undone", {})
            transaction.set_rollback(True)
        assert sent == []
    assert sent == ["kept"]
