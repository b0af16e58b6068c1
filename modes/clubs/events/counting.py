"""Keeping each event's scoreboard up with its attempts."""

import datetime as dt
import json
from collections.abc import Iterator
from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.contests.places import AttemptOutcome
from games.modes import mode_of
from games.play.endings import Change, Ending
from modes.clubs import notices
from modes.clubs.events import scoring
from modes.clubs.events.scoring import Line
from modes.clubs.locks import club_lock
from modes.clubs.mode import EVENT
from modes.clubs.models import Attempt, Event, Place, RankedBy, Recount, Scoreboard
from modes.clubs.models.standings import PODIUM

# A large event rests between counts, so that counting takes a small share of a process.
_REST_FOR_AN_ATTEMPT = dt.timedelta(milliseconds=0.15)
_IS_OVER = ~Q(entrant__status="") | Q(entrant__game=None)


def note_ending(ending: Ending, **kwargs: Any) -> None:
    if mode_of(ending.game) is not EVENT:
        return
    _ask_for_recounts(Q(entrant__game=ending.game))
    if ending.change is not Change.ENDED:
        attempt = Attempt.objects.get(entrant__game=ending.game)
        notices.tell_of_void(attempt, voided=ending.result.voided)


def note_deletion(instance: User, **kwargs: Any) -> None:
    """An attempt that its player leaves unfinished is over, with no cards home."""
    _ask_for_recounts(Q(entry__player=instance, entrant__status=""))


def count(event: Event) -> list[Line]:
    return scoring.standings(_outcomes(event), event.deals, by_moves=event.by == RankedBy.MOVES)


def recount(event: Event, *, closing: bool = False) -> bool:
    """It counts without a lock. False if another process stored its own count meanwhile."""
    if not (asks := list(event.recounts.values_list("pk", flat=True))):
        return False
    lines = count(event)
    text = "".join(f"{json.dumps(it, separators=(',', ':'))}\n" for it in lines)
    attempts = sum(len(it.rounds) - it.rounds.count(None) for it in lines)
    stored = Event.objects.filter(pk=event.pk)
    with club_lock(event.club_id):
        if (asked := Recount.objects.filter(pk__in=asks)).count() < len(asks):
            return False
        asked.delete()
        Scoreboard.objects.filter(event=event).update(lines=text, attempts=attempts)
        if stored.exclude(closed_at=None).exists():
            _tell_the_podium(event, lines)
            _store_places(event, lines)
        elif closing:
            stored.update(closed_at=timezone.now())
            _store_places(event, lines)
    return True


def recount_due() -> None:
    now = timezone.now()
    due = Scoreboard.objects.filter(event__in=Recount.objects.values("event"), recount_at__lte=now)
    for board in due.select_related("event").defer("lines"):
        unclaimed = Scoreboard.objects.filter(pk=board.pk, recount_at=board.recount_at)
        if unclaimed.update(recount_at=timezone.now() + board.attempts * _REST_FOR_AN_ATTEMPT):
            recount(board.event)


def _ask_for_recounts(which: Q) -> None:
    events = Attempt.objects.filter(which).values_list("entry__event", flat=True)
    Recount.objects.bulk_create(Recount(event_id=it) for it in events)


def _outcomes(event: Event) -> Iterator[tuple[int, dict[int, AttemptOutcome]]]:
    """A voided attempt is as one that was never made."""
    fields = [f"entrant__{name}" for name in AttemptOutcome._fields]
    for each in event.rounds.all():
        rows = each.attempts.filter(_IS_OVER, entrant__voided=False).values_list("entry", *fields)
        yield each.number, {row[0]: AttemptOutcome._make(row[1:]) for row in rows}


def _tell_the_podium(event: Event, lines: list[Line]) -> None:
    """Those whom a void has moved on to it, off it, or along it."""
    podium = event.places.filter(rank__lte=PODIUM, half_points__gt=0)
    before = dict(podium.values_list("entry", "rank"))
    after = {it.entry: it.rank for it in lines if it.rank <= PODIUM and it.half_points}
    ranks = {it.entry: it.rank for it in lines}
    moved = {entry for entry, _ in before.items() ^ after.items()}
    notices.tell_of_new_places(event, {entry: ranks.get(entry) for entry in moved})


def _store_places(event: Event, lines: list[Line]) -> None:
    event.places.all().delete()
    Place.objects.bulk_create(
        Place(entry_id=it.entry, event_id=event.pk, rank=it.rank, half_points=it.half_points)
        for it in lines
    )
