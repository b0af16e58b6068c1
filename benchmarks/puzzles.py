"""100,000 puzzles, and hints while the site mines: `python -m benchmarks.puzzles [PART...]`."""

import asyncio
import random
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import psutil
from django.core.management import call_command
from django.db import transaction

from benchmarks import stage
from benchmarks.boards import insert
from benchmarks.bots import Bot, make_games, percentile_ms
from benchmarks.hints import hint
from tests.servers import Site, wait_until

PUZZLES, HAD, ROUNDS = 100_000, 2_000, 30
DEALS, TURNS, BACKLOG = range(1, 51), 4, 600


def fill_with_copies() -> None:
    """Fills the site with copies of the starter set, under other ids and ratings."""
    from modes.puzzles.models import Puzzle
    from modes.puzzles.starter import load_starter_set

    load_starter_set()
    dice = random.Random(0)
    real = list(Puzzle.objects.values("goal", "board", "moves", "solution", "saving", "themes"))
    rows = [
        dice.choice(real) | {"id": f"{number:010}", "horizon": 1, "rating": dice.randint(500, 2300)}
        for number in range(PUZZLES - len(real))
    ]
    with transaction.atomic():
        insert(Puzzle, rows)


def with_a_past(user: Any) -> None:
    """Gives the user a try at every puzzle near their rating, the worst case for choosing."""
    from games.dealing.creating import create_game
    from games.models import Layout
    from modes.puzzles.mode import PUZZLE
    from modes.puzzles.models import Attempt, Puzzle
    from tests.factories import as_visitor

    layout, done = Layout.objects.numbered(1), {"is_first": True, "is_rated": False}
    with transaction.atomic():
        for puzzle in Puzzle.objects.filter(rating__gte=980).order_by("rating")[:HAD]:
            game = create_game(as_visitor(user), PUZZLE, layout)
            Attempt.objects.create(game=game, puzzle=puzzle, player=user, outcome="failed", **done)


def lookups() -> None:
    """Times the puzzles' pages and routes beside the help page."""
    from games.models import Game
    from games.play.loaded import Play
    from modes.puzzles.models import Puzzle, PuzzleRating
    from tests.factories import client_of, do, make_user

    fill_with_copies()
    with_a_past(user := make_user())
    stage.await_upkeep()
    client, times = client_of(user), dict[str, list[float]]()
    client.defaults["SERVER_NAME"] = "localhost"

    def timed(name: str, request: Callable[..., Any], *arguments: Any) -> Any:
        began = time.perf_counter()
        reply = request(*arguments)
        times.setdefault(name, []).append(time.perf_counter() - began)
        if reply.status_code >= 300:
            raise RuntimeError(f"{name}: {reply.text}")
        return reply

    for _ in range(ROUNDS):
        timed("the help page", client.get, "/help/")
        timed("the puzzles page", client.get, "/puzzles/")
        for name, asked in (("next", {}), ("next of the rarest theme", {"theme": "hold-back"})):
            body = {"puzzle": "next", **asked}
            state = timed(name, client.post, "/api/v1/games", body, "application/json").json()
            puzzle = Puzzle.objects.get(pk=state["puzzle"]["id"])
            answer = puzzle.saving.split()[:1] or puzzle.solution.split()
            do(Play.load(Game.objects.get(pk=state["id"])), *answer)
            told = timed(
                "a rated verdict", client.get, f"/api/v1/games/{state['id']}/puzzle"
            ).json()
            if told["rating_change"] is None:
                raise RuntimeError(f"It was not rated: {told}")
            PuzzleRating.objects.update(value=1000)
    for name, (_, *taken) in times.items():  # the first loads code and templates
        ratio = median(taken) / median(times["the help page"])
        p50, p95 = (percentile_ms(taken, percent) for percent in (50, 95))
        print(f"{name}: p50 {p50:.0f} ms ({ratio:.1f}x), p95 {p95:.0f} ms")


def hints() -> None:
    """Times the same hints, in turns, with the miner suspended and then running."""
    from modes.puzzles.models import GameToMine
    from tests.factories import casual, make_user, win

    for number in range(BACKLOG):
        win(casual(make_user(), 1 + number % 100))
    with Site({"games.solver.memory.MOST_ANSWERS": 0}) as site:
        wait_until(lambda: GameToMine.objects.count() < BACKLOG, seconds=300)
        children = psutil.Process(site.process.pid).children()
        (miner,) = (
            child for child in children if "modes.puzzles.finding.sources" in child.cmdline()
        )
        waits: dict[bool, list[float]] = {False: [], True: []}
        for is_mining in [False, True] * TURNS:
            games = make_games(DEALS)
            miner.resume() if is_mining else miner.suspend()
            waits[is_mining] += asyncio.run(ask_each(site.url, games))
        if not (left := GameToMine.objects.count()):
            raise RuntimeError("The miner ran out of games.")
        print(f"{BACKLOG - left} games were mined, in {sum(miner.cpu_times()[:2]):.0f} s of CPU")
    for percent in (50, 95):
        idle, mining = (percentile_ms(waits[state], percent) for state in (False, True))
        print(f"a hint, p{percent}: {idle:.1f} ms, {mining:.1f} ms mining ({mining / idle:.2f}x)")


async def ask_each(url: str, games: list[tuple[str, str]]) -> list[float]:
    bots = [await Bot.join(url, *game) for game in games]
    waits = [await hint(bot) for bot in bots]
    for bot in bots:
        await bot.socket.close()
    return waits


def main() -> None:
    parts = {"lookups": lookups, "hints": hints}
    options = stage.chosen_parts(__doc__, parts)
    with stage.storage(hosted=options.hosted):
        from freecell_site.serving.static_files import collect_if_changed

        call_command("migrate", verbosity=0)
        collect_if_changed()
        for name in options.parts:
            parts[name]()


if __name__ == "__main__":
    main()
