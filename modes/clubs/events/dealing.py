"""Dealing an event's rounds. A job does it ahead, and a player who is sooner waits for theirs."""

from core import jobs
from games.coach.asking import answer
from games.contests.entrants import open_contest
from games.dealing.stock import fresh_layout
from games.engine.variants import parse_variant
from games.models import Layout
from games.solver import pool
from games.solver.answers import Difficulty
from games.solver.workers.turns import NOBODY, Asker
from modes.clubs.models import Event, EventPhase, Round, club_lock


@jobs.task("clubs.deal_next_round", "Deal events")
def deal_next_round(event_id: str) -> jobs.Store | None:
    """Deals one round and queues the next, so that a long event holds up no other."""
    event = Event.objects.filter(pk=event_id).first()
    if not event or event.phase is EventPhase.OVER:
        return None
    dealt = event.rounds.values_list("number", flat=True)
    missing = set(range(1, event.deals + 1)).difference(dealt)
    if not missing:
        return None
    deal(event, min(missing))
    return lambda: deal_next_round.enqueue(event_id=event_id)


def deal(event: Event, number: int, asker: Asker = NOBODY) -> None:
    """Deals one round, unless another process was sooner or the event has changed meanwhile."""
    layout = _layout_for(event, asker)
    unchanged = Event.objects.filter(
        pk=event.pk, variant=event.variant, difficulty=event.difficulty, deals__gte=number
    )
    with club_lock(event.club_id):
        if stored := unchanged.exclude(rounds__number=number).first():
            layout.save()
            contest = open_contest(layout, closes_at=stored.ends_at)
            Round.objects.create(event=stored, number=number, contest=contest)


def _layout_for(event: Event, asker: Asker) -> Layout:
    """Returns an unsaved secret shuffle on the event's terms, with the par of a thorough search."""
    difficulty = Difficulty(event.difficulty) if event.difficulty else None
    layout = fresh_layout(asker, parse_variant(event.variant), difficulty)
    thorough = answer(lambda: pool.request_thorough_par(layout.position, asker=asker))
    if thorough.line and len(thorough.line) < (layout.par or 0):
        layout.note_solution(thorough)
    return layout
