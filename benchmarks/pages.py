"""The CPU of the busiest pages, beside a stock view's: `python -m benchmarks.pages [--hosted]`.

Requests come one after another, so what is the same for everyone is read about once a second. The
signed-in viewer has won the daily, is not on its first page, follows 20 players, and has games, a
challenge, a club's event, a win streak and a place in the deals to go back to.
"""

import asyncio
from itertools import product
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
    from modes.sequence.places import set_place
    from tests import factories as make
    from tests.modes.clubs.steps import make_club, make_event
    from tests.modes.tables.steps import make_table, move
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
    move(make_table(users[-2], viewer, turns="alternate"), 1, "1a")
    make.play_streak(viewer, "w")
    set_place(make.as_visitor(viewer), 617)
    wait_until(
        lambda: not Job.objects.filter(task__in=["games.pack_log", "games.screen_win"]).exists(), 60
    )
    return str(make.session_key(viewer))


async def cpu_ms(server: Server, browser: Browser, path: str) -> float:
    """Returns the server's CPU for getting `path` once."""
    before = stage.cpu_seconds(server)
    for _ in range(REQUESTS):
        if (await browser.get(path)).status != 200:
            raise RuntimeError(f"{path} failed.")
    return (stage.cpu_seconds(server) - before) / REQUESTS * 1000


async def measure(site: Site, stock: stage.StockServer, key: str) -> None:
    """Prints each page's cost, as the median of its ratios to the stock view."""
    browsers = {"out": Browser(site.url), "in": Browser(site.url, key)}
    ratios: dict[tuple[str, str], list[float]] = {page: [] for page in product(PATHS, browsers)}
    for path, visitor in ratios:  # the first request fills caches
        await browsers[visitor].get(path)
    stock_ms = []
    for _ in range(ROUNDS):
        stock_ms.append(await cpu_ms(stock, Browser(stock.url), "/"))
        for (path, visitor), found in ratios.items():
            found.append(await cpu_ms(site, browsers[visitor], path) / stock_ms[-1])
    print(f"The stock view takes {median(stock_ms):.1f} ms.")
    for (path, visitor), found in ratios.items():
        print(f"{median(found):5.2f}x  {path} signed {visitor}")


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
