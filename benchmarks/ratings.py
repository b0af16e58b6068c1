"""How well ratings order players of known strength: `python -m benchmarks.ratings`.

The duels go through the site's own pairing, games and ratings, on a clock that is moved on. Each
attempt's form is its player's strength plus luck, such that the stronger wins as often as Elo's
formula says. Players come in small groups, so some meet live and others by recording.
"""

import datetime as dt
import math
import random
from collections import Counter
from statistics import correlation
from typing import Any

import time_machine

from benchmarks import stage

PLAYERS, REPORT_AFTER = 200, (10, 40)
_ELO = 400 / math.log(10)


def ranks(values: list[float]) -> list[float]:
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def play(visitor: Any, duel_id: str, strength: float, dice: random.Random) -> None:
    from games.play.loaded import Play
    from modes.duels.seeking import own_part
    from tests.factories import win

    form = strength - _ELO * math.log(dice.expovariate(1))
    game = own_part(visitor, duel_id).game
    win(Play(game), seconds=min(200 * math.exp((1500 - form) / 1200), 890))


def simulate(spread: int, seed: int, clock: Any) -> None:
    from accounts.visitors import Visitor
    from leaderboards.models import Rating
    from modes.duels import pairing, seeking
    from modes.duels.models import Duel
    from tests.factories import make_user

    dice = random.Random(seed)
    strengths = {
        make_user(f"player{index}").pk: dice.gauss(1500, spread) for index in range(PLAYERS)
    }
    for goal in REPORT_AFTER:
        while True:
            games = dict.fromkeys(strengths, 0) | dict(
                Rating.objects.values_list("player", "games")
            )
            if sum(games.values()) >= goal * PLAYERS:
                break
            # Those who have played least come next, so that all keep about level.
            least = sorted(strengths, key=lambda player: games[player] + 2 * dice.random())
            group = [Visitor(player) for player in least[: dice.choice([1, 1, 1, 2, 3, 4, 6])]]
            ids = [seeking.play_anyone(visitor).id for visitor in group]
            for _ in range(2):
                clock.shift(pairing.WIDEN_AFTER)
                pairing.pair_everyone.run_due()
            clock.shift(dt.timedelta(seconds=4))
            for visitor, duel_id in zip(group, ids, strict=True):
                play(visitor, duel_id, strengths[visitor.user_id], dice)
        values = dict(Rating.objects.values_list("player", "value"))
        true, found = list(strengths.values()), [values.get(player, 1500) for player in strengths]
        kinds = Counter(Duel.objects.filter(is_rated=True).values_list("kind", flat=True))
        print(
            f"after {goal} duels each ({min(games.values())} to {max(games.values())}): "
            f"Spearman {correlation(ranks(true), ranks(found)):.3f}, "
            f"Pearson {correlation(true, found):.3f}; {dict(kinds)}",
            flush=True,
        )


def main() -> None:
    parser = stage.arguments(__doc__)
    parser.add_argument("--spread", type=int, default=300, help="of the true strengths: their SD")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with stage.storage(hosted=options.hosted):
        from django.core.management import call_command

        from games.solver import pool

        call_command("migrate", verbosity=0)
        pool.warm_up()
        with time_machine.travel(dt.datetime(2030, 5, 1, tzinfo=dt.UTC), tick=False) as clock:
            simulate(options.spread, options.seed, clock)


if __name__ == "__main__":
    main()
