"""The pages of a player with 30,000 wins: `python -m benchmarks.lifelong [--hosted]`.

It asks for each page with a tenth of the wins, and again with them all. One win in ten is of a
daily, and the rest are of the deals from 1 on, with a loss and a game left open now and then. The
rows are made up: no game is played. The time is a visitor's wait, so it has the database's work in
it, and the stock view is timed in the same way.
"""

import asyncio
import datetime as dt
import time
from collections.abc import Iterator
from statistics import median

from django.db import connection, transaction

from benchmarks import stage
from benchmarks.stage import Row
from benchmarks.web import Browser
from tests.servers import Site

WINS, REQUESTS = 30_000, 100
PATHS = [
    "/",
    "/api/v1/me/statistics",
    "/api/v1/players/ada/badges",  # the first request works them out
    "/players/ada/",
    f"/games/{WINS // 10:011}0/progress/",  # the result of a daily
    "/api/v1/me/sequence",
    "/map/",
    "/map/2001-3000/",
    "/map/2601-2700/",
    "/map/27001-28000/",
]


def add_wins(player_id: int, numbers: range) -> None:
    """Gives the player a win for each of `numbers`."""
    from games.dealing import dailies
    from games.engine.boards import format_board
    from games.engine.deals import numbered_deal
    from games.models import Daily, Embargo, Game, Layout, Result
    from modes.sequence.models import Place
    from profiles.models import KeptAwards

    def day_of(number: int) -> dt.date:
        return dailies.today() - dt.timedelta(days=1 + (WINS - number) // 10)

    board = format_board(numbered_deal(1))
    rows: list[tuple[Row, Row | None]] = []
    with transaction.atomic():
        layouts = Layout.objects.bulk_create(
            Layout(number=number - number // 10 if number % 10 else None, board=board)
            for number in numbers
        )
        for number, layout in zip(numbers, layouts, strict=True):
            daily = Daily(date=day_of(number), layout=layout)
            if not layout.number:
                daily.embargo = Embargo.objects.create(lifts_at=daily.closes_at)
                daily.save(force_insert=True)
            rows += games_of(player_id, number, daily)
        stage.insert(Game, [game for game, _ in rows])
        stage.insert(Result, [result for _, result in rows if result])
        KeptAwards.objects.all().delete()  # as the end of a real game would see to
        Place.objects.get_or_create(player_id=player_id)  # as a win of deal 1 makes it
    stage.await_upkeep()


def games_of(player_id: int, number: int, daily) -> Iterator[tuple[Row, Row | None]]:
    """Yields the rows of the games on one layout, which is the daily's unless it has a number."""
    from games.modes import CASUAL, DAILY

    deal = daily.layout.number
    mode, date = (CASUAL, None) if deal else (DAILY, daily.date)
    shared = {"player_id": player_id, "kind": mode.kind, "daily_id": date}
    statuses = ["won"] + ["resigned"] * (number % 20 == 1) + [None] * (number % 500 == 2)
    for index, status in enumerate(statuses):
        at = daily.opens_at + dt.timedelta(hours=8 + (number - 1) % 10, minutes=-10 * index)
        stamp, game_id = connection.ops.adapt_datetimefield_value(at), f"{number:011}{index}"
        game = {"id": game_id, "layout_id": daily.layout_id, "started_at": stamp, "has_move": True}
        game |= {"started_signed_in": True, **vars(mode.terms)}
        result = {"game_id": game_id, "deal": deal, "status": status, "finished_at": stamp}
        result |= {"elapsed_ms": 400_000, "moves": 110, "undos": 2}
        result |= {"assisted": False, "late": False}
        yield shared | game, shared | result if status else None


async def wait_ms(browser: Browser, path: str) -> float:
    began = time.perf_counter()
    if (await browser.get(path)).status != 200:
        raise RuntimeError(f"{path} failed.")
    return (time.perf_counter() - began) * 1000


async def measure(browser: Browser, stock: Browser, path: str) -> tuple[float, float, float]:
    """Returns the first wait for a page, the median of those after it, and that as a ratio."""
    first = await wait_ms(browser, path)
    requests = REQUESTS if first < 200 else REQUESTS // 10
    pairs = [(await wait_ms(browser, path), await wait_ms(stock, "/")) for _ in range(requests)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    return first, ours, ours / theirs


def main() -> None:
    parser = stage.arguments(__doc__)
    parser.add_argument("paths", nargs="*", default=PATHS, metavar="PATH")
    options = parser.parse_args()
    with (
        stage.storage(hosted=options.hosted),
        Site() as site,
        stage.StockServer("stock_view") as stock,
    ):
        from tests.factories import make_user, session_key

        player = make_user("ada")
        key = session_key(player)
        for numbers in (range(1, WINS // 10 + 1), range(WINS // 10 + 1, WINS + 1)):
            add_wins(player.pk, numbers)
            print(f"With {numbers[-1]:,} wins: first, median, and that against the stock view")
            for path in options.paths:
                figures = asyncio.run(measure(Browser(site.url, key), Browser(stock.url), path))
                print("{:7.1f} ms {:7.1f} ms {:6.1f}x  {}".format(*figures, path))


if __name__ == "__main__":
    main()
