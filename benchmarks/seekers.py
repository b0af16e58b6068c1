"""A crowd presses "Race now": `python -m benchmarks.seekers [--hosted] [PART...]`.

Each does what the page does: posts the form, loads the duel's page, and listens on its socket. The
solver's workers are suspended meanwhile, so anyone who needed them would get no rival. The baseline
is the same crowd's median wait for the help page, arriving in the same way.
"""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import InvalidMessage

from benchmarks import stage
from benchmarks.bots import open_socket, percentile_ms
from benchmarks.web import Browser, address_of
from tests.processes import frozen, workers_of
from tests.servers import Site

SEEKERS, WITHIN_SECONDS = 200, 10
STOCKING_SECONDS = 135  # a new process fills its stock of deals at two a second
# How many are guests, and how many of the rest block one another, and so wait for a bot.
PARTS = {"players": (0, 0), "guests": (SEEKERS, 0), "apart": (0, SEEKERS)}
_TRIES = 5


async def seek(browser: Browser) -> str:
    path = (await browser.post("/duels/new/")).header("Location: ")
    page = await browser.get(path)
    if page.status == 503:
        return "a 503"
    assert page.status in (200, 302), page.head  # a slow one leads straight to the table
    async with await _listen(browser, f"/ws/v1{path}") as socket:
        while (duel := json.loads(await socket.recv()))["phase"] == "seeking":
            pass
    return str(duel["rival"]["kind"] if duel["rival"] else "nobody")


async def _listen(browser: Browser, path: str) -> ClientConnection:
    """Daphne drops a handshake that has waited 5 s, and the page then tries again."""
    for _ in range(_TRIES):
        with suppress(InvalidMessage):
            return await open_socket(browser.url, path, browser.key, browser.address)
    raise TimeoutError(f"{path} did not open in {_TRIES} tries")


async def arrive(
    browsers: list[Browser], act: Callable[[Browser], Awaitable[Any]]
) -> list[tuple[float, Any]]:
    dice = random.Random(1)

    async def one(browser: Browser, after: float) -> tuple[float, Any]:
        await asyncio.sleep(after)
        began, got = time.monotonic(), await act(browser)
        return time.monotonic() - began, got

    return await asyncio.gather(*(one(it, dice.uniform(0, WITHIN_SECONDS)) for it in browsers))


def crowd(site: Site, name: str) -> list[Browser]:
    from accounts.models import Block
    from tests.factories import make_user, session_key

    guests, apart = PARTS[name]
    users = [make_user(f"{name}{number}") for number in range(SEEKERS - guests)]
    Block.objects.bulk_create(
        Block(blocker=one, blocked=other)
        for at, one in enumerate(users[:apart])
        for other in users[:at]
    )
    keys = [*map(session_key, users), *[""] * guests]
    return [Browser(site.url, key, address_of(at)) for at, key in enumerate(keys)]


def measure(site: Site, name: str) -> str:
    browsers = crowd(site, name)
    time.sleep(STOCKING_SECONDS)
    baseline = percentile_ms(
        [it for it, _ in asyncio.run(arrive(browsers, lambda it: it.get("/help/")))], 50
    )
    with frozen(workers_of(site)):
        waits, kinds = zip(*asyncio.run(arrive(browsers, seek)), strict=True)
    p50, p95 = (percentile_ms(list(waits), percent) for percent in (50, 95))
    return (
        f"p50 {p50 / 1000:.2f} s, p95 {p95 / 1000:.2f} s, slowest {max(waits):.2f} s; "
        f"p50 is {p50 / baseline:.0f}x the help page's {baseline:.0f} ms; "
        f"rivals: {dict(Counter(kinds))}"
    )


def main() -> None:
    options = stage.chosen_parts(__doc__, PARTS)
    with stage.storage(hosted=options.hosted):
        for name in options.parts:
            with Site(FREECELL_RATE_LIMITS="on") as site:
                print(f"{name}: {measure(site, name)}", flush=True)


if __name__ == "__main__":
    main()
