"""A site on one core, with and without a proof running: `python -m benchmarks.proving_site`."""

import asyncio
import os
from statistics import median

from django.db import connection

from benchmarks import stage
from benchmarks.bots import Bot, crowd, make_games, percentile_ms
from benchmarks.hints import hint
from benchmarks.rest import HARD_DEALS, describe, megabytes, peak
from games.solver.solving import solve_shortest
from tests.servers import Site, wait_until

LONG_PROOF = 70  # the deal whose proof takes longest, of the first hundred
DEALS, MOVERS, INTERVAL, SECONDS = range(1, 61), 10, 0.1, 8


async def play(site: Site, games: list[tuple[str, str]], label: str) -> list[float]:
    """Returns the median and p95 of a hint's wait, and then of a move's, in milliseconds."""
    hard, *bots = [await Bot.join(site.url, *game) for game in games]
    hints = [await hint(bot) for bot in bots]
    moves = await crowd(bots[:MOVERS], INTERVAL, SECONDS)
    print(f"{label}: the slowest hint {1000 * max(hints):.0f} ms; {describe(megabytes(site))}")
    await hard.ask({"type": "hint"})
    print(f"{label}, with a hard hint: {describe(await peak(site, hard.socket.recv(), 0.02))}")
    return [
        ms for waits in (hints, moves) for ms in (1000 * median(waits), percentile_ms(waits, 95))
    ]


def measure(workers: str) -> None:
    from core.models import Job
    from games.coach.par import prove_deal
    from games.models import Layout

    print(f"FREECELL_SOLVER_WORKERS={workers}")
    forgetful = {"games.solver.memory.MOST_ANSWERS": 0}  # or the second hints would cost nothing
    with Site(forgetful, FREECELL_SOLVER_WORKERS=workers) as site:
        first, second = (make_games([HARD_DEALS[0], *DEALS]) for _ in range(2))
        wait_until(lambda: not Job.objects.filter(task__startswith="games.").exists(), 600)
        alone = asyncio.run(play(site, first, "no proof"))
        layout = Layout.objects.numbered(LONG_PROOF)
        layout.note_solution(solve_shortest(layout.position))  # so that the job only proves
        layout.save()
        prove_deal.enqueue(layout_id=layout.pk)
        job = prove_deal.pending(layout_id=layout.pk)
        wait_until(job.exclude(claims=0).exists)
        during = asyncio.run(play(site, second, "a proof"))
        if not job.delete()[0]:
            raise SystemExit("The proof ended too soon.")
    names = "a hint, p50", "a hint, p95", "a move, p50", "a move, p95"
    for name, before, after in zip(names, alone, during, strict=True):
        print(f"{name}: {before:.1f} ms, and {after:.1f} ms during a proof ({after / before:.2f}x)")
    connection.close()


def main() -> None:
    options = stage.arguments(__doc__).parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # the site inherits it
    with stage.storage(hosted=options.hosted):
        with Site():  # a first start keeps memory that no later one needs
            pass
        for workers in ("1", "2"):
            measure(workers)


if __name__ == "__main__":
    main()
