"""A restarted site at rest, and then under hard hints: `python -m benchmarks.rest`.

The site is `freecell serve` as it ships. Memory is resident memory, summed over all its processes.
Statements are counted only with --hosted, from PostgreSQL's own log.
"""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path

import psutil
from django.db import connection

from benchmarks import stage
from benchmarks.bots import Bot, make_games
from tests.servers import Site

HARD_DEALS = (6825625742, 11982)
_STATEMENT = re.compile(r"LOG:  (?:statement|execute [^:]*): (.*)")


def log_statements() -> Path:
    """Has the benchmark's PostgreSQL log every statement, and returns the file that it logs to."""
    with connection.cursor() as cursor:
        cursor.execute("ALTER SYSTEM SET log_statement = 'all'")
        cursor.execute("SELECT pg_reload_conf(), current_setting('data_directory')")
        _, data_directory = cursor.fetchone()
    return Path(data_directory).parent / "log"


def processes_of(site: Site) -> list[psutil.Process]:
    server = psutil.Process(site.process.pid)
    return [server, *server.children(recursive=True)]


def megabytes(site: Site) -> list[float]:
    """Returns the memory of each process, the server's first."""
    sizes = []
    for process in processes_of(site):
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_info().rss / 1e6)
    return sizes


def describe(sizes: list[float]) -> str:
    return f"{sum(sizes):.0f} MB ({' + '.join(f'{size:.0f}' for size in sizes)})"


def cpu_seconds(site: Site) -> float:
    """Returns the CPU time since the start, with that of the workers that have ended."""
    seconds = 0.0
    for process in processes_of(site):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


async def peak(site: Site, during: Awaitable[object], interval: float) -> list[float]:
    """Returns the memory of each process at the moment when their sum was greatest."""
    until, greatest = asyncio.ensure_future(during), megabytes(site)
    while not until.done():
        await asyncio.sleep(interval)
        greatest = max(greatest, megabytes(site), key=sum)
    until.result()
    return greatest


def rest(site: Site, seconds: float, log: Path | None) -> None:
    starting_cpu = cpu_seconds(site)
    logged = len(log.read_text()) if log else 0
    greatest = asyncio.run(peak(site, asyncio.sleep(seconds), interval=0.5))
    print(f"memory after {seconds:.0f} s: {describe(megabytes(site))}")
    print(f"memory at its peak: {describe(greatest)}")
    print(f"CPU: {cpu_seconds(site):.1f} s, of which {starting_cpu:.1f} s before it served")
    if log:
        statements = _STATEMENT.findall(log.read_text()[logged:])
        print(f"statements: {len(statements) * 60 / seconds:.0f} a minute")
        for text, times in Counter(text[:70] for text in statements).most_common(5):
            print(f"  {times * 60 / seconds:4.0f}  {text or '(empty)'}")


async def ask_for_hint(bot: Bot) -> str:
    """Returns the verdict and the wait. A hint that finds the solver busy is asked for again."""
    began = time.perf_counter()
    while True:
        try:
            await bot.ask({"type": "hint"})
        except RuntimeError as refusal:
            if '"unavailable"' not in str(refusal):
                raise
            bot.seq -= 1
        else:
            verdict = json.loads(await bot.socket.recv())["verdict"]
            return f"{verdict} in {time.perf_counter() - began:.1f} s"


async def hard_hints(site: Site, games: list[tuple[str, str]]) -> None:
    """Asks at once for hints on each hard deal, at its start and a move later."""
    bots = [await Bot.join(site.url, *game) for game in games]
    for bot in bots[len(HARD_DEALS) :]:
        await bot.ask({"type": "move", "move": "1a"})
    hints = asyncio.gather(*map(ask_for_hint, bots))
    greatest = await peak(site, hints, interval=0.02)
    print(f"hard hints: {', '.join(hints.result())}")
    print(f"memory at their peak: {describe(greatest)}")
    print(f"memory after them: {describe(megabytes(site))}")


def main() -> None:
    parser = stage.arguments(__doc__)
    parser.add_argument("--seconds", type=float, default=180, help="of each rest (default: 180)")
    options = parser.parse_args()
    with stage.storage(hosted=options.hosted):
        log = log_statements() if options.hosted else None
        with Site():  # a site that has run for a while has filled its stocks
            time.sleep(options.seconds)
        with Site() as site:
            rest(site, options.seconds, log)
        games = make_games(HARD_DEALS * 2)
        connection.close()
        with Site(FREECELL_SOLVER_WORKERS="1") as site:
            asyncio.run(hard_hints(site, games))


if __name__ == "__main__":
    main()
