"""A player's moves with and without a crowd: `python -m benchmarks.spectators [--hosted]`.

With --hosted the crowd is on a second Daphne, and hears through Redis. It runs in a process of its
own, so that reading its sockets does not hold up the player's.
"""

import asyncio
import json
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack

from websockets.asyncio.client import ClientConnection

from benchmarks import stage
from benchmarks.bots import Bot, make_games, open_socket, percentile_ms
from tests.servers import Site

SPECTATORS = 200
MOVES, INTERVAL = 100, 0.25


async def follow(socket: ClientConnection) -> list[tuple[int, float]]:
    """Returns the `seq` of each move that a spectator sees, and when it arrived."""
    seen: list[tuple[int, float]] = []
    while not seen or seen[-1][0] < MOVES:
        text = await socket.recv()
        seen.append((json.loads(text)["seq"], time.monotonic()))
    return seen[1:]


def watch(url: str, game_id: str) -> list[tuple[int, float]]:
    """Connects the spectators, and returns every move that each of them saw."""

    async def crowd() -> list[list[tuple[int, float]]]:
        path = f"/ws/v1/games/{game_id}/watch/"
        sockets = [await open_socket(url, path) for _ in range(SPECTATORS)]
        return await asyncio.gather(*map(follow, sockets))

    return [sighting for seen in asyncio.run(crowd()) for sighting in seen]


async def play(url: str, game_id: str, key: str, crowd: int) -> tuple[list[float], list[float]]:
    """Waits for `crowd` spectators and plays. Returns each move's wait, and when it was sent."""
    bot, waits, sent_at = await Bot.join(url, game_id, key), [], []
    while crowd and json.loads(await bot.socket.recv())["count"] < crowd:
        pass
    for _ in range(MOVES):
        await asyncio.sleep(INTERVAL)
        sent_at.append(time.monotonic())
        waits.append(await bot.ask())
    return waits, sent_at


def main() -> None:
    options = stage.arguments(__doc__).parse_args()
    with stage.storage(hosted=options.hosted), ExitStack() as stack:
        site = stack.enter_context(Site())
        crowds_site = stack.enter_context(Site()) if options.hosted else site
        quiet_game, watched_game = make_games([1, 1])
        alone, _ = asyncio.run(play(site.url, *quiet_game, crowd=0))
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            sightings = pool.submit(watch, crowds_site.url, watched_game[0])
            watched, sent_at = asyncio.run(play(site.url, *watched_game, SPECTATORS))
            delays = [at - sent_at[seq - 1] for seq, at in sightings.result(60)]
    for percent in (50, 95):
        before, during = percentile_ms(alone, percent), percentile_ms(watched, percent)
        print(
            f"p{percent}: a move takes {before:.1f} ms alone and {during:.1f} ms watched "
            f"({during / before:.2f}x); it is seen after {percentile_ms(delays, percent):.0f} ms"
        )
    print(f"{len(delays):,} of {MOVES * SPECTATORS:,} states were delivered")


if __name__ == "__main__":
    main()
