"""Django's ASGI handler, with a bound on the requests that run at once.

The stock one gives every request a new thread, and visits it twice for each middleware. Here a
request waits for its turn without a thread, and then goes through in one visit.
"""

import asyncio
import os
import re
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, TypeVar

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import close_old_connections
from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import set_script_prefix

from core.limits import network_of
from core.realtime import pubsub
from core.refusals import Overloaded
from core.serving.lanes import Lane
from core.serving.visits import LONG_WORK, Visit
from freecell_site import errors
from freecell_site.serving import health

T = TypeVar("T")

# Python runs one thread at a time. Two pages at once were slower in all, and slowed moves more.
PAGES = Lane(at_once=1, passing=3, most_waiting=512, patience=15)
# These two go on while pages are stuck, so a 503 has its styles and a monitor has its answer.
FILES = Lane(at_once=1, most_waiting=4096, patience=20)
PROBES = Lane(at_once=2, most_waiting=16, patience=2)

_ANSWER_SECONDS = 45  # reached only if the database has stopped answering
_NICENESS = 5  # the solver's is 10
_MOST_THREADS = 160  # the lanes keep to fewer
# Starting a game, and its table.
_LEADS_TO_CARDS = re.compile(r"/games/\w+/|/api/v1/games")


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "page", initializer=_lower_priority)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        pubsub.send_from_this_loop()
        visit = Visit(network_of((scope.get("client") or [""])[0]))
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        answering = asyncio.create_task(self._answer(visit, scope, body, send))
        leaving = asyncio.create_task(receive())  # after the body, only a disconnect can come
        try:
            await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
            if answering.done():
                answering.result()
        finally:
            answering.cancel()
            leaving.cancel()
            visit.gone.set_result(None)

    async def _answer(self, visit: Visit, scope: Any, body: IO[bytes], send: Any) -> None:
        path = scope["path"]
        visit.may_lag = scope["method"] == "GET" and not path.startswith(("/api/", health.PATH))
        lane = FILES if path.startswith(settings.STATIC_URL) else PAGES
        seconds, visit.is_behind_its_own = _ANSWER_SECONDS, lane.has_waiting(visit.address)
        if path == health.PATH:
            lane, seconds = PROBES, health.ANSWER_SECONDS
        try:
            async with asyncio.timeout(seconds):
                await _take_turn(visit, lane, urgent=bool(_LEADS_TO_CARDS.fullmatch(path)))
                response = await self._run(visit, lambda: self._respond(scope, body))
        except Overloaded:
            response = health.no_answer() if lane is PROBES else errors.too_busy(path)
        except TimeoutError:
            response = health.no_answer() if lane is PROBES else errors.no_answer(path)
        if isinstance(response, StreamingHttpResponse):
            response.streaming_content = self._in_turns(visit, iter(response))
        await self.send_response(response, send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            set_script_prefix(get_script_prefix(scope))
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            if not response.streaming:  # closing would end its generator
                response.close()
            return response

    async def _in_turns(self, visit: Visit, chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
        """A streamed answer is long work, and takes a turn for each part."""
        while True:
            await _take_turn(visit, LONG_WORK, urgent=False)
            if (chunk := await self._run(visit, lambda: next(chunks, None))) is None:
                return
            yield chunk

    async def _run(self, visit: Visit, work: Callable[[], T]) -> T:
        def serve() -> T:
            with visit.being_served():
                try:
                    return work()
                finally:
                    close_old_connections()

        running = self._threads.submit(serve)
        # Cancelled before a thread took it, it still has its turn to give back.
        running.add_done_callback(lambda _: visit.leave_lane() if running.cancelled() else None)
        return await asyncio.wrap_future(running)


def _lower_priority() -> None:
    """On a busy machine, the threads that carry moves then get a core first."""
    if sys.platform == "linux":  # elsewhere it would lower the whole process
        os.nice(_NICENESS)


async def _take_turn(visit: Visit, lane: Lane, *, urgent: bool) -> None:
    turn = lane.ask(visit.address, urgent=urgent)
    if not turn.done():
        loop, has_come = asyncio.get_running_loop(), asyncio.Event()
        turn.add_done_callback(lambda _: loop.call_soon_threadsafe(has_come.set))
        try:
            await asyncio.wait_for(has_come.wait(), lane.patience)
        except TimeoutError:
            lane.leave(turn)
            raise Overloaded from None
        except asyncio.CancelledError:
            lane.leave(turn)
            raise
    turn.result()
    visit.lane, visit.turn = lane, turn
