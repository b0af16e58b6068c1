"""What screening flags: `python -m benchmarks.screening [PART...]`. It needs fc-solve.

Solvers' lines are entered by models of a cheat, and the duels' bots play their own games. The
site's screening then reads each log. Neither the models nor the bots are people. The thresholds
were chosen on deals 1-160, so the default is other deals.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks import stage
from benchmarks.screening_lines import Deal, deals
from games.engine.variants import parse_variant

if TYPE_CHECKING:
    from games.play.loaded import Play

PAST = 20  # the first deals make up the players' earlier games, and are not screened
Row = tuple[str, "Play"]  # a won game, and a row of the report that it counts in


def lines(found: list[Deal]) -> Iterator[Row]:
    """Every source at every timing, by a player with no earlier games."""
    from benchmarks.screening_players import TIMINGS, cheat

    for deal in found[PAST:]:
        for source, line in deal.lines.items():
            over = len(line.split()) - len(deal.lines["proof"].split())
            band = "0-3" if over <= 3 else "4-8" if over <= 8 else "9 or more"
            for timing in TIMINGS:
                play, _ = cheat("new", deal, source, timing)
                yield f"{band} over par", play
                yield f"{band} over par, from {source}", play
                if over <= 3:
                    yield f"{band} over par, entered {timing}", play
                    yield f"{band} over par, namely {over}", play


def disguises(found: list[Deal]) -> Iterator[Row]:
    """`--shortest`'s line with each padding, by players with each kind of earlier games."""
    from benchmarks.screening_players import PADDINGS, bot, cheat
    from games.dealing.creating import store_begun
    from modes.duels.bots import LEVELS

    for deal in found[:PAST]:
        store_begun(*bot("ordinary", deal, LEVELS["otter"]))
        store_begun(*cheat("habitual", deal, "--shortest", "irregular", "3 wasted moves"))
    ways = [("acting", "3 wasted moves"), *(("irregular", padding) for padding in PADDINGS)]
    for deal, (timing, padding), name in product(
        found[PAST:], ways, ("new", "ordinary", "habitual")
    ):
        play, _ = cheat(name, deal, "--shortest", timing, padding)
        yield f"{timing}, {padding}, {name} player", play


def bots(found: list[Deal]) -> Iterator[Row]:
    """Each bot's wins, as those of a player who has all its earlier games."""
    from benchmarks.screening_players import bot
    from games.dealing.creating import store_begun
    from modes.duels.bots import LEVELS

    for level, par in product(LEVELS.values(), ("daily", "duel")):
        for index, deal in enumerate(found):
            play, pending = bot(f"{level.key}-{par}", deal, level, is_proved=par == "daily")
            store_begun(play, pending)
            if index >= PAST and play.history.position.is_won:
                yield f"{level.key}, with a {par}'s par", play
                if not level.style.is_direct:
                    yield f"the slower three, with a {par}'s par", play


def report(rows: Iterator[Row]) -> None:
    from games.moderation.screening import evidence_against

    tallies: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    last, evidence = None, list[str]()
    for label, play in rows:
        if play is not last:
            last, evidence = play, evidence_against(play)
        is_near = any(sign.startswith("Near par") for sign in evidence)
        tallies[label].append((bool(evidence), is_near))
    print(f"{'':48}{'wins':>7}{'flagged':>16}{'as near par':>16}")
    for label, tally in sorted(tallies.items()):
        counts = (f"{sum(hits)} {sum(hits) / len(tally):6.1%}" for hits in zip(*tally, strict=True))
        print(f"{label:48}{len(tally):7}{next(counts):>16}{next(counts):>16}", flush=True)


PARTS = {"lines": lines, "disguises": disguises, "bots": bots}


def main() -> None:
    parser = stage.arguments(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--deals", nargs=2, type=int, default=[1001, 1420], help="first and last")
    parser.add_argument("--variant", type=parse_variant, default="8x4")
    parser.add_argument("--keep", type=Path, metavar="FILE", help="keeps the lines between runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    first, last = options.deals
    found = list(deals(range(first, last + 1), options.variant, options.keep))
    if len(found) <= PAST:
        parser.error(f"--deals needs more than {PAST} that can be won")
    with stage.storage(hosted=options.hosted):
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        for name in options.parts or PARTS:
            print(f"\n{PARTS[name].__doc__}")
            report(PARTS[name](found))


if __name__ == "__main__":
    main()
