"""Analysis over HTTP, beside a hint and beside fc-solve: `python -m benchmarks.analysis`."""

import asyncio
import itertools
import json
import random
import time
from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Any, NamedTuple

from benchmarks import stage
from benchmarks.bots import Bot, make_games, percentile_ms
from benchmarks.hints import hint
from benchmarks.solver import DATA
from benchmarks.solver_variants import PROOF, fc_solve
from benchmarks.web import Browser, address_of
from games.engine.autoplay import finishing_line
from games.engine.boards import write_game
from games.engine.deals import numbered_deal
from games.engine.moves import Line, parse_line, parse_move
from games.engine.position import Position
from games.engine.rules import play, play_line, positions_along
from tests.reference import solutions
from tests.servers import Site, wait_until

FROM_WINS, FROM_OTHER_GAMES = 150, 50
HINTS_BESIDE = 100
# How many step, and how often. The page itself asks about one position a second at most.
CROWDS = {"one who steps 30 times a second": (1, 1 / 30), "five who step each second": (5, 1.0)}


class Sample(NamedTuple):
    deal: int
    line: Line

    @property
    def text(self) -> str:
        return write_game(self.deal, numbered_deal(self.deal), self.line)

    @property
    def position(self) -> Position:
        return play_line(numbered_deal(self.deal), self.line)


def along_wins(deals: range) -> Iterator[Sample]:
    """Yields a position from each deal's published win, before Auto-finish is possible."""
    for deal in deals:
        line = parse_line(solutions()[deal])
        along = positions_along(numbered_deal(deal), line)
        open_positions = sum(finishing_line(position) is None for position in along)
        yield Sample(deal, line[: random.Random(deal).randrange(open_positions)])


def samples() -> list[Sample]:
    """Returns positions from wins, and from begun games, many of which are lost or nearly so."""
    rows = list(map(json.loads, (DATA / "positions.jsonl").read_text().splitlines()))
    begun = random.Random(0).sample(rows, FROM_OTHER_GAMES)
    others = [Sample(row["deal"], parse_line(row["moves"])) for row in begun]
    return [*along_wins(range(1, FROM_WINS + 1)), *others]


async def hint_at(url: str, game: tuple[str, str], line: Line) -> float:
    """Plays a line in a new game, and returns the seconds that a first hint there takes."""
    bot = await Bot.join(url, *game)
    for move in line:
        await bot.ask({"type": "move", "move": str(move)})
    seconds = await hint(bot)
    await bot.socket.close()
    return seconds


async def analyse(browser: Browser, sample: Sample) -> tuple[dict[str, float], Any]:
    """Returns the seconds until each stage of a position's analysis, and its last answer."""
    text, seconds = sample.text, dict[str, float]()
    began = time.perf_counter()
    while "nothing more to find" not in seconds:
        reply = await browser.post("/api/v1/analysis", text=text)
        found, is_last = reply.json(), reply.status == 200
        stages = {
            "the first verdict": found["verdict"] != "unknown",
            "all moves judged": all(move["verdict"] != "unknown" for move in found["moves"]),
            "nothing more to find": is_last,
        }
        for name in (name for name, is_reached in stages.items() if is_reached or is_last):
            seconds.setdefault(name, time.perf_counter() - began)
    return seconds, found


async def step(browser: Browser, positions: Iterator[Sample], interval: float) -> None:
    """Turns to a new position at each interval, and leaves the last however far it has got."""
    async with asyncio.TaskGroup() as requests:
        for sample in positions:
            until = time.perf_counter() + interval
            requests.create_task(ask_until(browser, sample.text, until))
            await asyncio.sleep(interval)


async def ask_until(browser: Browser, text: str, until: float) -> None:
    while (await browser.post("/api/v1/analysis", text=text)).status == 202:
        if time.perf_counter() > until:
            return


async def time_positions(url: str, games: list[tuple[str, str]]) -> list[tuple[Sample, Any]]:
    """Times a hint and an analysis of each sample, each for another player. Returns the answers."""
    hints, stages, answers = [], [], []
    for index, (sample, game) in enumerate(zip(samples(), games, strict=True)):
        hints.append(await hint_at(url, game, sample.line))
        _, other_players_key = games[index - 1]
        seconds, found = await analyse(Browser(url, other_players_key), sample)
        stages.append(seconds)
        answers.append((sample, found))
    print(f"a hint: median {1000 * median(hints):.1f} ms, p95 {percentile_ms(hints, 95):.0f} ms")
    for name in stages[0]:
        waits = [seconds[name] for seconds in stages]
        print(
            f"{name}: median {1000 * median(waits):.1f} ms ({median(waits) / median(hints):.2f}x), "
            f"p95 {percentile_ms(waits, 95):.0f} ms, most {1000 * max(waits):.0f} ms"
        )
    return answers


async def time_hints_beside(url: str, games: list[tuple[str, str]]) -> None:
    """Times hints at the deal, alone and then while others step through new positions."""
    bots, unseen = iter(games), along_wins(range(FROM_WINS + 1, 1001))
    alone = 0.0
    for name, (people, interval) in {"nobody": (0, 0.0), **CROWDS}.items():
        browsers = [Browser(url, address=address_of(index)) for index in range(people)]
        stepping = [asyncio.create_task(step(browser, unseen, interval)) for browser in browsers]
        waits = []
        for game in itertools.islice(bots, HINTS_BESIDE):
            waits.append(await hint_at(url, game, ()))
            await asyncio.sleep(0.05)
        for task in stepping:
            if not task.cancel():
                task.result()
        alone = alone or median(waits)
        print(
            f"a hint beside {name}: median {1000 * median(waits):.1f} ms "
            f"({median(waits) / alone:.2f}x), p95 {percentile_ms(waits, 95):.0f} ms"
        )


def fc_solve_verdict(position: Position) -> str:
    if position.is_won or "is solveable" in fc_solve("-l lg", position)[0]:
        return "winnable"
    output = fc_solve(PROOF, position)[0]
    if "is solveable" in output:
        return "winnable"
    return "lost" if "I could not solve" in output else "unknown"


def check(answers: list[tuple[Sample, Any]]) -> None:
    """Replays each win, and sets each verdict against fc-solve's."""
    pairs, proved = Counter[tuple[str, str]](), 0
    for sample, found in answers:
        pairs[found["verdict"], fc_solve_verdict(sample.position)] += 1
        for judged in found["moves"]:
            after = play(sample.position, parse_move(judged["move"]))
            if judged["length"] and not play_line(after, parse_line(judged["line"])).is_won:
                raise SystemExit(f"A line does not win: {sample.text}")
            pairs[judged["verdict"], fc_solve_verdict(after)] += 1
            proved += judged["shortest"]
    ours = Counter(verdict for verdict, _ in pairs.elements())
    print(f"{pairs.total()} positions and moves: {dict(ours)}; {proved} moves' lengths are proved")
    print(f"unknown: {ours['unknown'] / pairs.total():.2%}")
    wrong = pairs["winnable", "lost"] + pairs["lost", "winnable"]
    undecided = sum(count for (_, theirs), count in pairs.items() if theirs == "unknown")
    print(f"against fc-solve: {wrong} contradicted, and it gave up on {undecided}")


def main() -> None:
    options = stage.arguments(__doc__).parse_args()
    forgetful = {"games.solver.memory.MOST_ANSWERS": 0}  # or a second hint would cost nothing
    with stage.storage(hosted=options.hosted), Site(forgetful) as site:
        from core.models import Job

        wait_until(lambda: not Job.objects.filter(task__startswith="games.").exists(), 600)
        answers = asyncio.run(time_positions(site.url, make_games(deal for deal, _ in samples())))
        deals = [*range(1, HINTS_BESIDE + 1)] * (1 + len(CROWDS))
        asyncio.run(time_hints_beside(site.url, make_games(deals)))
    check(answers)


if __name__ == "__main__":
    main()
