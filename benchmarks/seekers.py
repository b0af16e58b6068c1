"""A crowd presses "Play anyone": `python -m benchmarks.seekers [--hosted] [PART...]`.

Each does what the page does: posts the form, loads the duel's page, listens on its socket, and
goes to the table. The solver's workers are suspended meanwhile, so anyone who needed them would get
no rival. The baseline is the same crowd's median wait for the help page, arriving in the same way.
"""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from statistics import median
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import InvalidMessage

from benchmarks import stage
from benchmarks.bots import open_socket, percentile_ms
from benchmarks.starts import await_full_stock
from benchmarks.web import Browser, address_of
from tests.processes import frozen, workers_of
from tests.servers import Site

SEEKERS, WITHIN_SECONDS = 200, 10
# How many are guests, and how many of the rest block one another, and so wait for a bot.
PARTS = {"players": (0, 0), "guests": (SEEKERS, 0), "apart": (0, SEEKERS)}
_TRIES = 5


class Seated(NamedTuple):
    rival: str  # its kind, or what went wrong
    seconds_to_rival: float
    # What the player's own clock said as the table's page came, and as its socket opened.
    clocks: tuple[float, float] | None = None


async def seek(browser: Browser) -> Seated:
    began = time.monotonic()
    path = (await browser.post("/duels/new/")).header("Location: ")
    page = await browser.get(path) if path else None
    if not page or page.status == 503:
        return Seated("a 503", time.monotonic() - began)
    assert page.status in (200, 302), page.head  # a slow one leads straight to the table
    async with await _listen(browser, f"/ws/v1{path}") as socket:
        duel = json.loads(await socket.recv())
        while duel["phase"] == "seeking":
            duel = json.loads(await socket.recv())
        waited = time.monotonic() - began
        while duel["phase"] == "countdown":
            duel = json.loads(await socket.recv())
    if not duel["rival"]:
        return Seated("nobody", waited)
    return Seated(duel["rival"]["kind"], waited, await _clocks(browser, duel["game"]))


async def _clocks(browser: Browser, game_id: str) -> tuple[float, float] | None:
    if (await browser.get(f"/games/{game_id}/")).status != 200:
        return None
    shown_at = time.monotonic()
    async with await _listen(browser, f"/ws/v1/games/{game_id}/") as socket:
        seconds = json.loads(await socket.recv())["elapsed_ms"] / 1000
        return max(seconds - (time.monotonic() - shown_at), 0), seconds


def _describe_clocks(seated: Sequence[Seated]) -> str:
    clocks = [player.clocks for player in seated if player.clocks]
    parts = [
        f"{moment}: p50 {median(seconds):.2f} s, most {max(seconds):.2f} s, "
        f"{sum(lost > 3 for lost in seconds)} of {len(seconds)} over 3 s"
        for moment, seconds in zip(("page", "socket"), zip(*clocks, strict=True), strict=False)
    ]
    return f"on the clocks at the table's {'; its '.join(parts)}"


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

    return await asyncio.gather(
        *(one(browser, dice.uniform(0, WITHIN_SECONDS)) for browser in browsers)
    )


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
    await_full_stock()
    baseline = percentile_ms(
        [wait for wait, _ in asyncio.run(arrive(browsers, lambda browser: browser.get("/help/")))],
        50,
    )
    with frozen(workers_of(site)):
        seated = [player for _, player in asyncio.run(arrive(browsers, seek))]
    waits = [player.seconds_to_rival for player in seated]
    p50, p95 = (percentile_ms(waits, percent) for percent in (50, 95))
    return (
        f"p50 {p50 / 1000:.2f} s, p95 {p95 / 1000:.2f} s, slowest {max(waits):.2f} s; "
        f"p50 is {p50 / baseline:.0f}x the help page's {baseline:.0f} ms; "
        f"rivals: {dict(Counter(player.rival for player in seated))}; {_describe_clocks(seated)}"
    )


def main() -> None:
    options = stage.chosen_parts(__doc__, PARTS)
    with stage.storage(hosted=options.hosted):
        for name in options.parts:
            with Site(FREECELL_RATE_LIMITS="on") as site:
                print(f"{name}: {measure(site, name)}", flush=True)


if __name__ == "__main__":
    main()
