"""Closing an event, and bringing one up to the moment for whoever is about to show it."""

from contextlib import suppress

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game
from games.play.deadlines import load_settled
from modes.clubs.events.counting import is_out_of_date, recount
from modes.clubs.models import Event, EventPhase, Scoreboard, club_lock

# More than this is no work for a page, and is left to the worker.
MOST_COUNTED_FOR_A_PAGE = 2000  # attempts
_MOST_ENDED_FOR_A_PAGE = 20


def close(event: Event) -> bool:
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
        close(event)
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
