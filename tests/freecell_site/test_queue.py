"""The queue in front of the page threads, with an application whose requests end on demand."""

import asyncio

from django.http import HttpResponse

from freecell_site.serving import queue


class Pages:
    def __init__(self, start_seconds=30, answer_seconds=30):
        self.begun, self.may_end = [], asyncio.Event()
        self.queue = queue.RequestQueue(
            self.application,
            lambda scope, refusal: HttpResponse(refusal.reason, status=503),
            start_seconds=start_seconds,
            answer_seconds=answer_seconds,
        )

    async def application(self, scope, receive, send):
        self.begun.append(scope["client"][0])
        if scope["path"] == "/stuck":
            await self.may_end.wait()
        await send({"type": "http.response.start", "status": 200})
        if scope["path"] == "/download":
            await self.may_end.wait()
        await send({"type": "http.response.body", "body": b"done"})

    def ask(self, address, path="/"):
        async def request():
            sent = []

            async def send(message):
                sent.append(message)

            await self.queue({"client": (address, 1), "path": path}, None, send)
            return sent[-1]["body"].decode()

        return asyncio.create_task(request())


def test_a_flood_waits_behind_itself_and_only_it_is_refused():
    async def story():
        pages = Pages()
        flood = [pages.ask("192.0.2.1", "/stuck") for _ in range(queue.MOST_FOR_AN_ADDRESS + 5)]
        assert await pages.ask("192.0.2.2") == "done"
        assert pages.begun == ["192.0.2.1"] * queue.THREADS_FOR_AN_ADDRESS + ["192.0.2.2"]
        pages.may_end.set()
        answers = await asyncio.gather(*flood)
        assert answers == ["done"] * queue.MOST_FOR_AN_ADDRESS + ["overloaded"] * 5
        assert await pages.ask("192.0.2.1") == "done"

    asyncio.run(story())


def test_the_whole_queue_has_a_bound():
    async def story():
        pages = Pages()
        crowd = [pages.ask(f"10.0.{at // 250}.{at % 250}") for at in range(queue.MOST_IN_ALL + 1)]
        assert await asyncio.gather(*crowd) == ["done"] * queue.MOST_IN_ALL + ["overloaded"]

    asyncio.run(story())


def test_a_refusal_says_whether_the_request_was_begun():
    async def story():
        pages = Pages(start_seconds=queue.TURN_SECONDS / 2, answer_seconds=0.2)
        asked = [pages.ask(f"192.0.2.{at}", "/stuck") for at in range(queue.AT_ONCE + 1)]
        assert await asyncio.gather(*asked) == ["no_answer"] * queue.AT_ONCE + ["overloaded"]
        assert len(pages.begun) == queue.AT_ONCE

    asyncio.run(story())


def test_a_download_that_has_begun_may_take_longer():
    async def story():
        pages = Pages(answer_seconds=0.05)
        download = pages.ask("192.0.2.1", "/download")
        assert await pages.ask("192.0.2.1", "/stuck") == "no_answer"
        pages.may_end.set()
        assert await download == "done"

    asyncio.run(story())


def test_requests_that_are_cancelled_give_their_places_back():
    async def story():
        pages = Pages(start_seconds=5)
        asked = [pages.ask("192.0.2.1", "/stuck") for _ in range(queue.MOST_FOR_AN_ADDRESS)]
        await asyncio.sleep(0.01)
        for request in asked:
            request.cancel()
        await asyncio.wait(asked)
        assert await pages.ask("192.0.2.1") == "done"

    asyncio.run(story())
