"""The standings of a large event: `python -m benchmarks.events [--hosted]`.

Two public events of 10 rounds, one a tenth the size of the other, are timed open and then closed.
The baseline is the help page. The attempts are made up: no game is played.
"""

import datetime as dt
import random
import time
from collections.abc import Callable
from statistics import median
from typing import Any

from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from benchmarks import stage
from benchmarks.boards import insert, median_ms

PLAYERS, ROUNDS, OPEN_ROUNDS = 10_000, 10, 20_000
VIEWER = 1  # who comes last


def fill(players: int, first_id: int) -> Any:
    """Creates an event in which each player has a made-up attempt at every round."""
    from games.models import Entrant
    from modes.clubs.models import Attempt, Entry
    from tests.modes.clubs.steps import make_event

    event, rng = make_event(None, deals=ROUNDS), random.Random(0)
    entries = {player: first_id + player for player in range(1, players + 1)}
    entrants, attempts = [], []
    for event_round in event.rounds.all():
        for player, entry in entries.items():
            is_won = player != VIEWER and rng.random() < 0.8
            at = timezone.now() - dt.timedelta(seconds=rng.uniform(0, 3600))
            pk = first_id + len(entrants)
            entrants.append(
                {
                    "id": pk,
                    "contest_id": event_round.contest_id,
                    "status": "won" if is_won else "resigned",
                    "elapsed_ms": round(240_000 * rng.lognormvariate(0, 0.5)),
                    "moves": rng.randrange(80, 140),
                    "cards_home": 52 if is_won else rng.randrange(20) * (player != VIEWER),
                    "finished_at": connection.ops.adapt_datetimefield_value(at),
                }
            )
            attempts.append({"entry_id": entry, "round_id": event_round.pk, "entrant_id": pk})
    with transaction.atomic():
        rows = [{"id": pk, "event_id": event.pk, "player_id": user} for user, pk in entries.items()]
        insert(Entry, rows)
        insert(Entrant, entrants)
        insert(Attempt, attempts)
    stage.await_upkeep()
    return event


def once_ms(work: Callable[[], bool]) -> float:
    """Times one call of `work`, which must return True."""
    began = time.perf_counter()
    if not work():
        raise RuntimeError("The work was not done.")
    return (time.perf_counter() - began) * 1000


def figures_for(event: Any, players: int, client: Any) -> dict[str, float]:
    """Times the event's recount, close, API and page, in milliseconds by name."""
    from modes.clubs.events import counting

    api, page = f"/api/v1/events/{event.pk}", event.get_absolute_url()
    figures = {"the help page": median_ms(client, "/help/")}
    figures["a recount, by the worker"] = once_ms(lambda: counting.recount(event))
    for phase in ("open", "over"):
        if phase == "over":
            figures["the close, by the worker"] = once_ms(lambda: counting.close_event(event))
        state = client.get(api, SERVER_NAME="localhost").json()
        if (state["phase"], state["total"], state["me"]["rank"]) != (phase, players, players):
            raise RuntimeError(f"The standings are wrong: {state['me']}")
        figures[f"{phase}: the API"] = median_ms(client, api)
        figures[f"{phase}: the API, a middle page"] = median_ms(
            client, f"{api}?page={players // 50}"
        )
        figures[f"{phase}: the page"] = median_ms(client, page)
    return figures


def import_figures(client: Any) -> str:
    """Times an import, which is compared with each open round, before and after many open."""
    from games.contests.entrants import open_contest
    from games.engine.deals import seeded_deal
    from games.models import Layout

    def times_ms() -> list[float]:
        def imports() -> bool:
            options = {"content_type": "application/json", "SERVER_NAME": "localhost"}
            return client.post("/api/v1/games", {"text": "#617"}, **options).status_code == 201

        return [once_ms(imports) for _ in range(9)]

    alone, closes_at = median(times_ms()), timezone.now() + dt.timedelta(days=1)
    with transaction.atomic():
        for seed in range(OPEN_ROUNDS):
            layout = Layout.of(seeded_deal(str(seed).encode()))
            layout.save()
            open_contest(layout, closes_at=closes_at)
    stage.await_upkeep()
    first, *later = times_ms()
    return (
        f"An import takes {alone:.0f} ms; with {OPEN_ROUNDS} open rounds {median(later):.0f} ms "
        f"({median(later) / alone:.1f}x), and {first:.0f} ms the first time."
    )


def main() -> None:
    options = stage.arguments(__doc__).parse_args()
    with stage.storage(hosted=options.hosted):
        from accounts.models import User
        from freecell_site.serving.static_files import collect_if_changed
        from tests.factories import client_of

        call_command("migrate", verbosity=0)
        collect_if_changed()
        with transaction.atomic():
            insert(User, [{"id": pk, "username": f"player{pk}"} for pk in range(1, PLAYERS + 1)])
        client = client_of(User.objects.get(pk=VIEWER))
        small, full = (
            figures_for(fill(players, first_id=players * 100), players, client)
            for players in (PLAYERS // 10, PLAYERS)
        )
        print(f"{'a tenth':>10} {'all':>10} {'growth':>7} {'x baseline':>10}")
        for name, ms in full.items():
            ratios = f"{ms / small[name]:7.1f} {ms / full['the help page']:10.1f}"
            print(f"{small[name]:7.1f} ms {ms:7.1f} ms {ratios}  {name}")
        print(import_figures(client))


if __name__ == "__main__":
    main()
