"""What a move costs, and what one process holds: `python -m benchmarks.load [--hosted] [PART...]`.

It starts its own servers on loopback, plays real games on them, and stops by itself.
"""

import asyncio
import itertools
import json
import random
import time
from collections.abc import Awaitable, Callable, Iterable
from statistics import median

import psutil
from django.db import connection

from benchmarks import stage
from benchmarks.bots import Bot, crowd, endless_play, make_games, open_socket, percentile_ms
from benchmarks.stage import cpu_seconds
from tests.reference import solution
from tests.servers import Server, Site, wait_until

BUSY_SOCKETS, MESSAGES_EACH, ROUNDS = 50, 200, 5
OPEN_GAMES, MOVES_A_SECOND, HOLD_SECONDS = 2000, 1000, 120
SOAK_GAMES, SOAK_MINUTES = 200, 5
LONG_GAME = 10_000
STORED_GAMES = 1000
KIB, MIB = 2**10, 2**20
_SIZE = {
    "postgresql": "SELECT pg_database_size(current_database())",
    "sqlite": "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
}


def memory(server: Server) -> int:
    return int(psutil.Process(server.process.pid).memory_info().rss)


async def connect_bots(site: Site, count: int) -> list[Bot]:
    deals = itertools.islice(itertools.cycle(range(1, 101)), count)
    games = await asyncio.to_thread(make_games, deals)
    bots: list[Bot] = []
    for first in range(0, count, 20):
        joining = (Bot.join(site.url, *game) for game in games[first : first + 20])
        bots += await asyncio.gather(*joining)
    return bots


async def disconnect(bots: Iterable[Bot]) -> None:
    await asyncio.gather(*(bot.socket.close() for bot in bots))


async def cpu_per_message(server: Server, bots: list[Bot], messages: int) -> float:
    async def hurry(bot: Bot) -> None:
        for _ in range(messages):
            await bot.ask()

    before = cpu_seconds(server)
    await asyncio.gather(*map(hurry, bots))
    return (cpu_seconds(server) - before) / (len(bots) * messages)


async def cost(site: Site) -> str:
    """Measures the CPU that a move costs, beside an echo on a stock consumer."""
    with stage.StockServer("echo") as echo:
        echoers = [
            Bot(await open_socket(echo.url, "/"), endless_play(1)) for _ in range(BUSY_SOCKETS)
        ]
        players = await connect_bots(site, BUSY_SOCKETS)
        rounds = [
            (
                await cpu_per_message(site, players, MESSAGES_EACH),
                await cpu_per_message(echo, echoers, MESSAGES_EACH),
            )
            for _ in range(ROUNDS)
        ]
        await disconnect(players + echoers)
    move, baseline = (median(costs) * 1e6 for costs in zip(*rounds, strict=True))
    return f"{move:.0f} µs of CPU a move, {baseline:.0f} µs an echo ({move / baseline:.2f}x)"


async def hold(site: Site) -> str:
    """Measures latency, CPU and memory with many games open and a steady rate of moves."""
    await disconnect(await connect_bots(site, 40))  # so that what is loaded once is not counted
    empty = memory(site)
    bots = await connect_bots(site, OPEN_GAMES)
    idle = (memory(site) - empty) / OPEN_GAMES
    before, began = cpu_seconds(site), time.monotonic()
    waits = await crowd(bots, OPEN_GAMES / MOVES_A_SECOND, HOLD_SECONDS)
    seconds, cpu = time.monotonic() - began, cpu_seconds(site) - before
    await disconnect(bots)
    return (
        f"{OPEN_GAMES} games at {len(waits) / seconds:.0f} moves a second "
        f"on {cpu / seconds:.0%} of a core: "
        f"p50 {percentile_ms(waits, 50):.1f} ms, p99 {percentile_ms(waits, 99):.1f} ms, "
        f"most {max(waits) * 1000:.0f} ms; "
        f"{idle / KIB:.0f} KiB an idle socket"
    )


async def long_game(site: Site) -> str:
    """Times a command late in a long game, beside one early in a short game.

    The two take turns, so that both meet the same noise. Every move deepens the undo stack.
    """
    old, young = await connect_bots(site, 2)
    for bot, commands in [(old, LONG_GAME), (young, 100)]:
        moves = itertools.chain(["1a"], itertools.cycle(["ab", "ba"]))
        bot.commands = ({"type": "move", "move": move} for move in moves)
        for _ in range(commands - 50):
            await bot.ask()
    turns = [(await old.ask(), await young.ask()) for _ in range(100)]
    await disconnect([old, young])
    late, early = (median(waits) * 1000 for waits in zip(*turns, strict=True))
    return (
        f"command {LONG_GAME:,}: {late:.2f} ms; command 100: {early:.2f} ms ({late / early:.2f}x)"
    )


async def soak(site: Site) -> str:
    """Measures memory each minute while games come and go, each given up after 20 seconds."""
    sizes, moves = [], 0
    for _ in range(SOAK_MINUTES):
        until = time.monotonic() + 60
        while time.monotonic() < until:
            bots = await connect_bots(site, SOAK_GAMES)
            moves += len(await crowd(bots, SOAK_GAMES / MOVES_A_SECOND, 19))
            await asyncio.gather(*(bot.ask({"type": "resign"}) for bot in bots))
            await disconnect(bots)
        sizes.append(round(memory(site) / MIB))
    return f"{moves:,} moves; MiB after each minute: {json.dumps(sizes)}"


def database_bytes() -> int:
    """Returns the database's size, without the room that deleted rows have left for reuse."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM FULL" if connection.vendor == "postgresql" else "VACUUM")
        cursor.execute(_SIZE[connection.vendor])
        return int(cursor.fetchone()[0])


def store_wins() -> str:
    """Measures a won game's storage. Each has its own player and deal, and an uneven pace."""
    from core.models import Job
    from games.models import Game
    from games.play import log
    from games.play.loaded import Play
    from tests.factories import player_command

    def win(game: Game) -> int:
        play, pending, at_ms = Play(game), [], 0
        for move in solution(game.layout.number):
            at_ms += round(rng.lognormvariate(7.5, 0.9))
            pending.append(play.judge_at(player_command(move), at_ms))
            play.accept(pending[-1])
        log.append(pending)
        return len(pending)

    rng = random.Random(0)
    make_games([1] * STORED_GAMES)  # so that making players is not counted
    before = database_bytes()
    ids = [game_id for game_id, _ in make_games(range(1, STORED_GAMES + 1))]
    commands = sum(map(win, Game.objects.filter(pk__in=ids).select_related("layout"))) / len(ids)
    packing = Job.objects.filter(task__in=["games.pack_log", "games.screen_win"])
    wait_until(lambda: not packing.exists(), 300)
    per_game = (database_bytes() - before) / len(ids)
    return f"{per_game / KIB:.2f} KiB for a won game of {commands:.0f} commands, with its indexes"


async def storage(site: Site) -> str:
    return await asyncio.to_thread(store_wins)


PARTS: dict[str, Callable[[Site], Awaitable[str]]] = {
    part.__name__: part for part in (cost, hold, long_game, soak, storage)
}


def main() -> None:
    options = stage.chosen_parts(__doc__, PARTS)
    with stage.storage(hosted=options.hosted):
        for name in options.parts:
            with Site() as site:
                print(f"{name}: {asyncio.run(PARTS[name](site))}", flush=True)  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
