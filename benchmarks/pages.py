"""The CPU of the busiest pages, beside a stock view's: `python -m benchmarks.pages [--hosted]`.

Requests come one after another, so what is the same for everyone is read about once a second. The
signed-in viewer has won the daily, is not on its first page, follows 20 players, and has games, a
challenge, a club's event and a win streak to go back to.
"""

import asyncio
import re
from statistics import median

from benchmarks import stage
from benchmarks.web import Browser
from tests.servers import Server, Site

PATHS = ["/", "/daily/", "/leaderboards/", "/live/"]
WINNERS, PLAYING, ROOMS, FOLLOWED = 60, 30, 3, 20
REQUESTS, ROUNDS = 100, 5


def fill() -> str:
    """Fills the site with players and games, and returns the viewer's session key."""
    from accounts.relations import follow
    from core.models import Job
    from modes.duels.challenges import challenge
    from tests import factories as make
    from tests.modes.clubs.steps import make_club, make_event
    from tests.servers import wait_until

    daily = make.make_daily()
    users = [make.make_user(f"player{number}") for number in range(WINNERS)]
    for index, user in enumerate(users):
        make.win(make.attempt(user, daily), seconds=100 + index, detours=index)
    for user in [*users[:PLAYING], *[users[-1]] * 3]:
        make.do(make.casual(user), "1a")
    for index in range(ROOMS):
        make.make_race(*users[2 * index : 2 * index + 2], is_public=True)
    viewer = users[-1]
    for user in users[:FOLLOWED]:
        follow(viewer, user)
    challenge(make.as_visitor(users[-2]), viewer.username)
    make_event(make_club(viewer))
    make.play_streak(viewer, "w")
    wait_until(
        lambda: not Job.objects.filter(task__in=["games.pack_log", "games.screen_win"]).exists(), 60
    )
    return str(make.session_key(viewer))


async def cpu_ms(server: Server, browser: Browser, paths: list[str]) -> float:
    """Returns the server's CPU for getting each of `paths` once."""
    before = stage.cpu_seconds(server)
    for path in paths * REQUESTS:
        if (await browser.get(path)).status != 200:
            raise RuntimeError(f"{path} failed.")
    return (stage.cpu_seconds(server) - before) / REQUESTS * 1000


async def measure(site: Site, stock: stage.StockServer, key: str) -> None:
    """Prints each page's cost alone, and with the fragments that it fetches later."""
    pages = {}
    for path in PATHS:
        for visitor, browser in (("out", Browser(site.url)), ("in", Browser(site.url, key))):
            later = re.findall('data-fragment="([^"]+)"', (await browser.get(path)).body.decode())
            pages[f"{path} signed {visitor}"] = (browser, path, later)
    stock_ms = []
    alone: dict[str, list[float]] = {name: [] for name in pages}
    in_all: dict[str, list[float]] = {name: [] for name in pages}
    for _ in range(ROUNDS):
        stock_ms.append(await cpu_ms(stock, Browser(stock.url), ["/"]))
        for name, (browser, path, later) in pages.items():
            page_ms = await cpu_ms(site, browser, [path])
            later_ms = await cpu_ms(site, browser, later)
            alone[name].append(page_ms / stock_ms[-1])
            in_all[name].append((page_ms + later_ms) / stock_ms[-1])
    print(f"The stock view takes {median(stock_ms):.1f} ms.\n  page  with its later requests")
    for name in pages:
        print(f"{median(alone[name]):5.2f}x {median(in_all[name]):5.2f}x  {name}")


def main() -> None:
    options = stage.arguments(__doc__).parse_args()
    with (
        stage.storage(hosted=options.hosted),
        Site() as site,
        stage.StockServer("stock_view") as stock,
    ):
        asyncio.run(measure(site, stock, fill()))


if __name__ == "__main__":
    main()
