"""The queue in front of Django's threads. It is short, and no address can fill it."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any

from django.http import HttpResponse

from core import metrics
from core.limits import Bucket, network_of
from core.refusals import NoAnswer, Overloaded, Refusal

logger = logging.getLogger(__name__)

Application = Callable[[Any, Any, Any], Awaitable[None]]

# Python runs one thread at a time, so more pages at once would only slow each other, and moves.
AT_ONCE = 2
# A request that takes longer is probably waiting for something, so the next one starts beside it.
TURN_SECONDS = 0.1
THREADS_FOR_AN_ADDRESS = 6
MOST_IN_ALL, MOST_FOR_AN_ADDRESS = 512, 200


class _Warnings(Bucket):
    RATE, BURST = 0.1, 1


class RequestQueue:
    """ASGI middleware that starts a few requests at a time, and refuses those that wait too long.

    An address has only a few places in the common queue, so a flood waits behind itself.
    """

    def __init__(
        self,
        application: Application,
        refuse: Callable[[Any, Refusal], HttpResponse],
        *,
        start_seconds: float,
        answer_seconds: float,
    ) -> None:
        """Wraps an application. `refuse` makes the response for a scope that has no answer."""
        self._application, self._refuse = application, refuse
        self._start_seconds, self._answer_seconds = start_seconds, answer_seconds
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._places: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(THREADS_FOR_AN_ADDRESS)
        )
        self._requests = Counter[str]()  # waiting or running, by address
        self._refused, self._warnings = 0, _Warnings()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        address = network_of((scope.get("client") or [""])[0])
        self._requests[address] += 1
        try:
            await self._serve(address, scope, receive, send)
        except (Overloaded, NoAnswer) as refusal:
            self._refused += 1
            metrics.PAGES_TURNED_AWAY.inc()
            if self._warnings.take():
                logger.warning("Too busy: %d requests have had a 503 so far.", self._refused)
            await send_response(self._refuse(scope, refusal), send)
        finally:
            self._requests[address] -= 1
            if not self._requests[address]:
                del self._requests[address]
                self._places.pop(address, None)

    async def _serve(self, address: str, scope: Any, receive: Any, send: Any) -> None:
        if self._requests.total() > MOST_IN_ALL or self._requests[address] > MOST_FOR_AN_ADDRESS:
            raise Overloaded
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(self._start_seconds):
                    await held.enter_async_context(self._places[address])
                    queued_at = time.monotonic()
                    await self._turns.acquire()
            except TimeoutError:
                raise Overloaded from None
            scope = {**scope, "queued_seconds": time.monotonic() - queued_at}
            answering = asyncio.create_task(self._answer(scope, receive, send))
            held.callback(answering.cancel)
            try:
                await asyncio.wait([answering], timeout=TURN_SECONDS)
            finally:
                self._turns.release()
            await answering

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_in_time(message: Any) -> None:
            limit.reschedule(None)  # a download that has begun may take as long as it needs
            await send(message)

        try:
            async with asyncio.timeout(self._answer_seconds) as limit:
                await self._application(scope, receive, send_in_time)
        except TimeoutError:
            raise NoAnswer from None


async def send_response(response: HttpResponse, send: Any) -> None:
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
