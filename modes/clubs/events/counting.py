"""Keeping each event's scoreboard up with its attempts, and storing its places at the close."""

import datetime as dt
import json
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from core import jobs
from games.contests.entrants import AttemptOutcome
from games.models import Game
from games.play.deadlines import load_settled
from games.play.endings import Change, Ending
from modes.clubs import notices
from modes.clubs.events import scoring
from modes.clubs.events.scoring import Line
from modes.clubs.events.standings import every_line
from modes.clubs.mode import EVENT
from modes.clubs.models import (
    PODIUM,
    Attempt,
    Event,
    EventPhase,
    Place,
    RankedBy,
    Scoreboard,
    club_lock,
)

# A large event is counted less often, so that counting takes a small share of a process.
_LEAST_PERIOD_SECONDS, _SECONDS_FOR_AN_ATTEMPT = 2, 0.00015
IS_OVER = ~Q(entrant__status="") | Q(entrant__game=None)  # matches attempts
# More than this is no work for a page, and is left to the worker.
MOST_COUNTED_FOR_A_PAGE = 2000  # attempts
_MOST_ENDED_FOR_A_PAGE = 20


def note_ending(ending: Ending, **kwargs: Any) -> None:
    """Queues a count when an attempt ends, is voided or is restored."""
    if ending.game.kind != EVENT.kind:
        return
    queue_counts(Q(entrant__game=ending.game))
    if ending.change is not Change.ENDED:
        attempt = Attempt.objects.get(entrant__game=ending.game)
        notices.tell_of_void(attempt, voided=ending.result.voided)


def note_deletion(instance: User, **kwargs: Any) -> None:
    """Queues counts for a deleted player's unfinished attempts, which end with no cards home."""
    queue_counts(Q(entry__player=instance, entrant__status=""))


def queue_counts(attempts: Q) -> None:
    """Queues a count of these attempts' events. It takes no lock, so an ending waits for none."""
    events = Attempt.objects.filter(attempts)
    for event_id, size in events.values_list("entry__event", "entry__event__scoreboard__attempts"):
        period = max(_LEAST_PERIOD_SECONDS, math.ceil(size * _SECONDS_FOR_AN_ATTEMPT))
        # All the jobs of one period are due at its end, and so run as one.
        period_ends = math.ceil(timezone.now().timestamp() / period) * period
        count_event.enqueue(at=dt.datetime.fromtimestamp(period_ends, dt.UTC), event_id=event_id)


@jobs.task("clubs.count_event", "Count events' standings")
def count_event(event_id: str) -> jobs.Store | None:
    """Stores an event's standings, or queues another try if another count overtakes this one."""
    if recount(Event.objects.get(pk=event_id)):
        return None
    return lambda: count_event.enqueue(event_id=event_id)


def is_out_of_date(event: Event) -> bool:
    """Returns whether the event's scoreboard waits for a count."""
    return count_event.pending(event_id=event.pk).exists()


def count(event: Event) -> list[Line]:
    """Returns the standings that the event's attempts give now."""
    return scoring.standings(_outcomes(event), event.deals, by_moves=event.by == RankedBy.MOVES)


def recount(event: Event, *, closing: bool = False) -> bool:
    """Counts the standings without a lock, and stores them.

    Returns False, and stores nothing, if another process stored its own count meanwhile.
    """
    scoreboard = Scoreboard.objects.filter(event=event)
    version = scoreboard.values_list("version", flat=True).first() or 0
    # A claimed job is left to its worker, since it may stand for endings that this count misses.
    unclaimed = count_event.pending(event_id=event.pk).filter(claims=0)
    answered = list(unclaimed.values_list("pk", flat=True))
    lines = count(event)
    text = "".join(f"{json.dumps(line, separators=(',', ':'))}\n" for line in lines)
    attempts = sum(len(line.rounds) - line.rounds.count(None) for line in lines)
    stored = Event.objects.filter(pk=event.pk)
    with club_lock(event.club_id):
        unchanged = scoreboard.filter(version=version)
        if not unchanged.update(lines=text, attempts=attempts, version=version + 1):
            return False
        unclaimed.filter(pk__in=answered).delete()
        if stored.exclude(closed_at=None).exists():
            _tell_the_podium(event, lines)
            _store_places(event, lines)
        elif closing:
            stored.update(closed_at=timezone.now())
            _store_places(event, lines)
    return True


def _outcomes(event: Event) -> Iterator[tuple[int, dict[int, AttemptOutcome]]]:
    """Yields each round's number and its outcomes by entry, without the voided ones."""
    fields = [f"entrant__{name}" for name in AttemptOutcome._fields]
    for dealt in event.rounds.all():
        rows = dealt.attempts.filter(IS_OVER, entrant__voided=False).values_list("entry", *fields)
        yield dealt.number, {row[0]: AttemptOutcome._make(row[1:]) for row in rows}


def _tell_the_podium(event: Event, lines: list[Line]) -> None:
    """Tells the players whom a void has moved on to the podium, off it, or along it."""
    podium = event.places.filter(rank__lte=PODIUM, half_points__gt=0)
    before = dict(podium.values_list("entry", "rank"))
    after = {line.entry: line.rank for line in lines if line.rank <= PODIUM and line.half_points}
    ranks = {line.entry: line.rank for line in lines}
    moved = {entry for entry, _ in before.items() ^ after.items()}
    notices.tell_of_new_places(event, {entry: ranks.get(entry) for entry in moved})


def _store_places(event: Event, lines: list[Line]) -> None:
    event.places.all().delete()
    Place.objects.bulk_create(
        Place(entry_id=line.entry, event_id=event.pk, rank=line.rank, half_points=line.half_points)
        for line in lines
    )


def fault_in(event: Event) -> str | None:
    """Returns what is wrong with a closed event's standings, unless they wait for a count."""
    if is_out_of_date(event):
        return None
    lines = count(event)
    if every_line(event) != lines:
        return "Its standings are not those that its attempts give."
    places = set(event.places.values_list("entry", "rank", "half_points"))
    if places != {(line.entry, line.rank, line.half_points) for line in lines}:
        return "Its places are not those of its standings."
    return None


def close_event(event: Event) -> bool:
    """Ends an event's attempts and stores its places. Returns False if it must be tried again."""
    if not event.closed_at:
        with club_lock(event.club_id):  # an attempt that was starting is stored by now
            running = list(_running(event))
        _end(running)
        recount(event, closing=True)
        event.refresh_from_db(fields=["closed_at"])
    return bool(event.closed_at)


def catch_up(event: Event) -> None:
    """Makes a small event's standings exact, whether or not the worker has got to it."""
    is_large = Scoreboard.objects.filter(event=event, attempts__gt=MOST_COUNTED_FOR_A_PAGE)
    if event.phase is EventPhase.UPCOMING or is_large.exists():
        return
    if not event.closed_at:
        due = _running(event).filter(deadline__lte=timezone.now())
        games = list(due[: _MOST_ENDED_FOR_A_PAGE + 1])
        if len(games) > _MOST_ENDED_FOR_A_PAGE:
            return
        _end(games)
    if event.phase is EventPhase.OVER:
        close_event(event)
    if is_out_of_date(event):
        recount(event)


def _running(event: Event) -> QuerySet[Game]:
    """Returns the games of the event's unfinished attempts."""
    games = Game.objects.filter(entrant__attempt__round__event=event, entrant__status="")
    return games.select_related("layout")


def _end(games: list[Game]) -> None:
    """Ends those of the games whose deadlines have passed."""
    for game in games:
        with suppress(Game.DoesNotExist):  # deleted just now, with its player's account
            load_settled(game)
