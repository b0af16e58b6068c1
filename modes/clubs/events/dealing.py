"""Dealing an event's rounds. A chore does it ahead, and a player who is sooner waits for theirs."""

import datetime as dt

from django.utils import timezone

from games.coach.asking import answer
from games.contests.entering import open_contest
from games.dealing.shuffles import fresh_layout
from games.engine.variants import parse_variant
from games.models import Layout
from games.solver import pool
from games.solver.answers import Difficulty
from games.solver.workers.turns import NOBODY, Asker
from modes.clubs.locks import club_lock
from modes.clubs.models import Event, EventPhase, Round

_CLAIM = dt.timedelta(seconds=30)


def deal_due() -> None:
    """A round of each event in turn, so that a long one holds up no other."""
    while event := Event.objects.filter(deal_at__lte=timezone.now()).order_by("deal_at").first():
        until = timezone.now() + _CLAIM
        if not Event.objects.filter(pk=event.pk, deal_at=event.deal_at).update(deal_at=until):
            continue
        dealt = set(event.rounds.values_list("number", flat=True))
        missing = [number for number in range(1, event.deals + 1) if number not in dealt]
        if is_wanted := missing and event.phase is not EventPhase.OVER:
            deal(event, missing[0])
        # Unless it has been changed meanwhile, which sets a time of its own.
        claimed = Event.objects.filter(pk=event.pk, deal_at=until)
        claimed.update(deal_at=timezone.now() if is_wanted else None)


def deal(event: Event, number: int, asker: Asker = NOBODY) -> None:
    """Of several processes that try at once, one stores the round."""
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
    difficulty = Difficulty(event.difficulty) if event.difficulty else None
    layout = fresh_layout(asker, parse_variant(event.variant), difficulty)
    thorough = answer(lambda: pool.request_thorough_par(layout.position, asker=asker))
    if thorough.line and len(thorough.line) < (layout.par or 0):
        layout.note_solution(thorough)
    return layout
