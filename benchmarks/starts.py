"""The CPU of starting a contest: `python -m benchmarks.starts [--hosted] [PART...]`.

Each player does what the pages do, from pressing the button to sitting at the table with its
sockets open. The figure is the server process's CPU for one player, beside a stock view's.
"""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from statistics import median

from benchmarks import stage
from benchmarks.bots import open_socket
from benchmarks.web import Browser
from tests.servers import Server, Site, wait_until

PARTS = ["bot", "live", "round"]
PLAYERS, ROUNDS, STOCK_REQUESTS = 10, 3, 100
STOCKING_SECONDS = 600  # at most; a new site fills its stock of deals at two a second


async def sit_down(browser: Browser, game_path: str, *other_sockets: str) -> None:
    """Loads the table, and waits for the first message of each of its sockets."""
    if (page := await browser.get(game_path)).status != 200:
        raise RuntimeError(page.head)
    async with AsyncExitStack() as sockets:
        for path in (game_path, *other_sockets):
            socket = await open_socket(browser.url, f"/ws/v1{path}", browser.key, browser.address)
            await sockets.enter_async_context(socket)
            await socket.recv()


async def start_duel(browser: Browser) -> None:
    path = (await browser.post("/duels/new/")).header("Location: ")
    await browser.get(path)
    async with await open_socket(browser.url, f"/ws/v1{path}", browser.key) as socket:
        while (duel := json.loads(await socket.recv()))["phase"] != "racing":
            pass
    await sit_down(browser, f"/games/{duel['game']}/", path)


async def start_round(event_id: str, browser: Browser) -> None:
    reply = await browser.post("/games/new/", event=event_id, round=1)
    await sit_down(browser, reply.header("Location: "))


async def cpu_ms(
    server: Server, start: Callable[[Browser], Awaitable[None]], keys: list[str]
) -> float:
    before = stage.cpu_seconds(server)
    await asyncio.gather(*(start(Browser(server.url, key)) for key in keys))
    return (stage.cpu_seconds(server) - before) / len(keys) * 1000


async def stock_view_ms(stock: stage.StockServer) -> float:
    before = stage.cpu_seconds(stock)
    for _ in range(STOCK_REQUESTS):
        await Browser(stock.url).get("/")
    return (stage.cpu_seconds(stock) - before) / STOCK_REQUESTS * 1000


def measure(site: Site, stock: stage.StockServer, part: str) -> str:
    from tests.factories import make_user, session_key
    from tests.modes.clubs.steps import make_event

    start = partial(start_round, make_event(None).pk) if part == "round" else start_duel
    figures = []
    for number in range(1 + ROUNDS):
        names = [f"{part}{number}-{player}" for player in range(PLAYERS)]
        keys = [""] * PLAYERS if part == "bot" else [session_key(make_user(name)) for name in names]
        figures.append((asyncio.run(cpu_ms(site, start, keys)), asyncio.run(stock_view_ms(stock))))
    del figures[0]  # which compiled the templates
    ratio = median(ms / baseline for ms, baseline in figures)
    return f"{median(ms for ms, _ in figures):5.1f} ms, {ratio:4.1f}x the stock view"


def await_full_stock() -> None:
    from games.dealing.stock import DEPTHS, QUICK

    wait_until(lambda: time.sleep(1) or QUICK.deals.count() >= DEPTHS[QUICK.kind], STOCKING_SECONDS)


def main() -> None:
    options = stage.chosen_parts(__doc__, PARTS)
    with (
        stage.storage(hosted=options.hosted),
        Site() as site,
        stage.StockServer("stock_view") as stock,
    ):
        await_full_stock()
        for part in options.parts:
            print(f"{part:>5}: {measure(site, stock, part)}", flush=True)


if __name__ == "__main__":
    main()
