"""Many people, each doing what the site is for."""

import asyncio
import json
import random
import re
from collections import Counter
from statistics import median

from django.db import transaction
from django.utils import timezone

from benchmarks import stage
from benchmarks.bots import open_socket
from benchmarks.troubles.parts import Trouble, names, statuses_of
from benchmarks.web import Browser, address_of
from tests.servers import Site, wait_until


def _crowd(site: Site, count: int) -> list[Browser]:
    from tests.factories import make_user, session_key

    with transaction.atomic():
        keys = [session_key(make_user(next(names))) for _ in range(count)]
    return [Browser(site.url, key, address_of(index)) for index, key in enumerate(keys)]


def _about_to_win(count: int) -> list[tuple[str, str]]:
    from games.dealing import dailies
    from tests import factories as make

    daily, users = (
        dailies.find(dailies.today()),
        [make.make_user(next(names)) for _ in range(count)],
    )
    plays = [make.make_finishable(make.attempt(user, daily)) for user in users]
    return [(play.game.pk, make.session_key(play.game.player)) for play in reversed(plays)]


async def _win(site: Site, game_id: str, key: str) -> None:
    async with await open_socket(site.url, f"/ws/v1/games/{game_id}/", key) as socket:
        seq = json.loads(await socket.recv())["seq"] + 1
        await socket.send(json.dumps({"type": "finish", "seq": seq}))
        if (reply := json.loads(await socket.recv())).get("status") != "won":
            raise RuntimeError(reply)


async def _view(browser: Browser, statuses: Counter[int]) -> None:
    """As the daily's page does: after a change, it fetches itself when its turn comes."""

    async def refetch(spread_ms: int) -> None:
        await asyncio.sleep(1.2 + random.uniform(0, spread_ms / 1000))
        statuses[(await browser.get("/daily/")).status] += 1
        await asyncio.sleep(3)

    path = f"/ws/v1/boards/{timezone.now().date()}/"
    async with await open_socket(browser.url, path, browser.key, browser.address) as socket:
        await socket.recv()
        statuses[101] += 1
        fetching = None
        try:
            async for message in socket:
                if not fetching or fetching.done():
                    fetching = asyncio.create_task(refetch(json.loads(message)["spread_ms"]))
        finally:
            if fetching:
                fetching.cancel()


async def _start_daily(browser: Browser, statuses: Counter[int], after: float = 0) -> int:
    """The ms on the clock when the table has arrived."""
    await asyncio.sleep(after)
    started = await browser.post("/games/new/", daily="today")
    table = await browser.get(started.header("Location: ") or "/")
    statuses.update([started.status, table.status])
    game = started.header("Location: ")
    async with await open_socket(
        browser.url, f"/ws/v1{game}", browser.key, browser.address
    ) as socket:
        await socket.recv()
    shown = re.search(rb'"elapsed_ms": (\d+)', table.body)
    return int(shown[1]) if shown else -1


async def rush(site: Site) -> Trouble:
    """500 viewers of the daily, a win every second, and 300 starts within 10 s."""
    viewers, starters = [await asyncio.to_thread(_crowd, site, count) for count in (500, 300)]
    winners, statuses = await asyncio.to_thread(_about_to_win, 20), Counter[int]()
    viewing = [asyncio.create_task(_view(viewer, statuses)) for viewer in viewers]
    await asyncio.to_thread(wait_until, lambda: statuses[101] == len(viewers), 60)

    async def win_each_second() -> None:
        for winner in winners:
            await asyncio.gather(_win(site, *winner), asyncio.sleep(1))

    async def trouble() -> str:
        starts = (
            _start_daily(starter, statuses, 5 + index / 30)
            for index, starter in enumerate(starters)
        )
        _, *clocks = await asyncio.gather(win_each_second(), *starts)
        for task in viewing:
            if not task.cancel():
                task.result()
        return f"statuses {dict(statuses)}; at most {max(clocks)} ms on a clock at the table"

    return trouble


async def refetches(site: Site) -> Trouble:
    """After one win, 200 viewers fetch the daily's page at once, which its script never does."""
    viewers = await asyncio.to_thread(_crowd, site, 200)
    (winner,) = await asyncio.to_thread(_about_to_win, 1)

    async def trouble() -> str:
        await _win(site, *winner)
        replies = await asyncio.gather(*(viewer.get("/daily/") for viewer in viewers))
        return f"statuses {statuses_of(replies)}; {stage.threads(site.web)} threads"

    return trouble


async def starts(site: Site) -> Trouble:
    """150 players start the daily together."""
    starters, statuses = await asyncio.to_thread(_crowd, site, 150), Counter[int]()

    async def trouble() -> str:
        clocks = await asyncio.gather(*(_start_daily(starter, statuses) for starter in starters))
        return (
            f"statuses {dict(statuses)}; ms on the clock: {median(clocks)}, at most {max(clocks)}"
        )

    return trouble


ALL = [rush, refetches, starts]
