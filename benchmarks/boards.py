"""Boards and profiles on a full database: `python -m benchmarks.boards [--hosted]`.

It fills a tenth of the rows, times the pages, fills the rest and times them again. The baseline is
the help page, which reads only the session. The rows are made up: no game is played.
"""

import datetime as dt
import random
import time
from collections.abc import Iterator
from statistics import median

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client

from benchmarks import stage
from benchmarks.stage import Row, insert

PLAYERS = 100_000
PAST_DAILIES, PAST_DAILIES_EACH, CASUAL_EACH, DEALS = 30, 4, 5, 50
VIEWERS_GAMES = 2_000
PATHS = [
    "/help/",
    "/api/v1/leaderboards/daily/today?by=time",
    "/api/v1/leaderboards/daily/today?by=moves",
    "/api/v1/leaderboards/daily/today?following=true",
    "/api/v1/leaderboards/deals/1",
    "/api/v1/leaderboards/tables/fastest",
    "/api/v1/leaderboards/tables/streak?period=month",
    "/players/player1/",
    "/players/player2/",
    "/daily/",
    "/leaderboards/",
]


class Filler:
    def __init__(self) -> None:
        from games.dealing import dailies
        from games.models import Layout
        from tests.factories import make_daily

        dates = [dailies.today() - dt.timedelta(days=days) for days in range(PAST_DAILIES + 1)]
        self.dailies = [make_daily(date) for date in dates]
        self.deals = [Layout.objects.numbered(number) for number in range(1, DEALS + 1)]
        self.dice = random.Random(0)

    def add(self, players: range) -> None:
        from accounts.models import User
        from games.models import Game, Result
        from leaderboards.models import Standing

        for first in players[::5000]:
            ids = range(first, min(first + 5000, players.stop))
            wins = {player: list(self.wins(player)) for player in ids}
            rows = [row for theirs in wins.values() for row in theirs]
            with transaction.atomic():
                insert(User, [{"id": player, "username": f"player{player}"} for player in ids])
                insert(Game, [game for game, _ in rows])
                insert(Result, [result for _, result in rows])
                insert(Standing, [row for player in ids for row in standings(player, wins[player])])
        stage.await_upkeep()

    def wins(self, player: int) -> Iterator[tuple[Row, Row]]:
        from games.modes import CASUAL, DAILY

        dice, today = self.dice, self.dailies[0]
        dailies = [today, *dice.sample(self.dailies[1:], PAST_DAILIES_EACH)]
        deals = dice.choices(self.deals, k=VIEWERS_GAMES if player == 1 else CASUAL_EACH)
        games = [(daily, daily.layout) for daily in dailies] + [(None, deal) for deal in deals]
        for daily, layout in games:
            at = (daily or dice.choice(self.dailies)).opens_at + dt.timedelta(
                seconds=dice.uniform(0, 3600)
            )
            game_id, stamp = (
                f"{dice.getrandbits(48):012x}",
                connection.ops.adapt_datetimefield_value(at),
            )
            shared = {
                "player_id": player,
                "kind": "daily" if daily else "casual",
                "daily_id": daily and daily.date,
            }
            game = {
                "id": game_id,
                "started_signed_in": True,
                "layout_id": layout.pk,
                "started_at": stamp,
                "has_move": True,
                **vars((DAILY if daily else CASUAL).terms),
            }
            # The viewer comes last, which is the most work to count.
            slowness = 100 if player == 1 else dice.lognormvariate(0, 0.5)
            result = {
                "game_id": game_id,
                "deal": layout.number,
                "status": "won",
                "elapsed_ms": round(240_000 * slowness),
                "moves": 80 + round(25 * slowness),
                "finished_at": stamp,
                "undos": 0,
                "assisted": False,
                "late": False,
            }
            yield shared | game, shared | result


def standings(player: int, rows: list[tuple[Row, Row]]) -> Iterator[Row]:
    from leaderboards.standings import Period, Win, scores

    wins = sorted(
        Win(
            result["daily_id"],
            result["game_id"],
            True,
            result["elapsed_ms"],
            result["moves"],
            80,
            result["finished_at"],
        )
        for _, result in rows
        if result["daily_id"]
    )
    for period in Period:
        name = period.around(wins[-1].date)
        for table, score, tie, win in scores(
            [won for won in wins if period.around(won.date) == name]
        ):
            row = {"player_id": player, "period": name, "table": table.value, "game_id": win.game}
            yield row | {"score": score, "tie_break": tie, "reached_at": win.finished_at}


def median_ms(client: Client, path: str) -> float:
    times = []
    for _ in range(9):
        began = time.perf_counter()
        if client.get(path, SERVER_NAME="localhost").status_code != 200:
            raise RuntimeError(f"{path} failed.")
        times.append(time.perf_counter() - began)
    return median(times) * 1000


def main() -> None:
    options = stage.arguments(__doc__).parse_args()
    with stage.storage(hosted=options.hosted):
        from accounts.models import Follow, User
        from freecell_site.serving.static_files import collect_if_changed
        from tests.factories import client_of

        call_command("migrate", verbosity=0)
        collect_if_changed()
        filler, columns = Filler(), []
        for players in (range(1, PLAYERS // 10 + 1), range(PLAYERS // 10 + 1, PLAYERS + 1)):
            filler.add(players)
            Follow.objects.bulk_create(
                Follow(follower_id=1, followed_id=other) for other in players[1:51]
            )
            client = client_of(User.objects.get(pk=1))
            columns.append([median_ms(client, path) for path in PATHS])
        print(f"{'a tenth':>10} {'all':>10} {'x baseline':>10}")
        for path, small, full in zip(PATHS, *columns, strict=True):
            print(f"{small:7.0f} ms {full:7.0f} ms {full / columns[1][0]:10.1f}  {path}")


if __name__ == "__main__":
    main()
