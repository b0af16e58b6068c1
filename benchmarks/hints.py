"""Hints over the socket, and what they cost other players: `python -m benchmarks.hints`."""

import asyncio
import json
import time
from statistics import median

from benchmarks import stage
from benchmarks.bots import Bot, crowd, make_games, percentile_ms
from benchmarks.solver import UNWINNABLE
from tests.servers import Site

DEALS = range(1, 101)
ASKERS = 20
MOVERS, INTERVAL, SECONDS = 10, 0.1, 10


async def hint(bot: Bot) -> float:
    """Asks for a hint, and returns the seconds until its verdict."""
    began = time.perf_counter()
    await bot.ask({"type": "hint"})
    if json.loads(await bot.socket.recv())["verdict"] == "unknown":
        raise RuntimeError("The solver gave no verdict.")
    return time.perf_counter() - began


async def keep_asking(bot: Bot, answered: list[float]) -> None:
    while True:
        answered.append(await hint(bot))


async def measure(url: str, games: list[tuple[str, str]]) -> None:
    bots = [await Bot.join(url, *game) for game in games]
    movers, askers = bots[:MOVERS], bots[len(DEALS) :]
    waits = [await hint(bot) for bot in bots[: len(DEALS)]]
    print(
        f"a hint at the deal: median {median(waits) * 1000:.0f} ms, most {max(waits) * 1000:.0f} ms"
    )

    quiet = await crowd(movers, INTERVAL, SECONDS)
    answered: list[float] = []
    asking = [asyncio.create_task(keep_asking(bot, answered)) for bot in askers]
    busy = await crowd(movers, INTERVAL, SECONDS)
    for task in asking:
        if not task.cancel():
            task.result()
    for percent in (50, 95):
        before, during = percentile_ms(quiet, percent), percentile_ms(busy, percent)
        print(
            f"a move, p{percent}: {before:.1f} ms alone, "
            f"{during:.1f} ms beside {ASKERS} askers ({during / before:.2f}x)"
        )
    print(f"{len(answered)} unwinnable deals were proved lost meanwhile")


def main() -> None:
    options = stage.arguments(__doc__).parse_args()
    forgetful = {"games.solver.memory.MOST_ANSWERS": 0}  # or the solver would have nothing to do
    with stage.storage(hosted=options.hosted), Site(forgetful) as site:
        hard = [UNWINNABLE[index % len(UNWINNABLE)] for index in range(ASKERS)]
        asyncio.run(measure(site.url, make_games([*DEALS, *hard])))


if __name__ == "__main__":
    main()
