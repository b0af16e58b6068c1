"""Players and games by day. A periodic task counts them, so the page reads few rows."""

import datetime as dt

from django.utils import timezone

from accounts.models import User
from games.dealing.dailies import today
from games.models import Game
from modes.tables.models import Seat
from staff.models import Day

SHOWN = 14
_DAY = dt.timedelta(days=1)
_TODAY_LASTS = dt.timedelta(seconds=50)  # just under the task's interval
# A past day still changes: by a late first move, an offline game or a deleted account.
_PAST_LASTS = dt.timedelta(hours=1)


def latest() -> list[Day]:
    """Returns the days that are shown, today first. One that has yet to be counted is left out."""
    return list(Day.objects.filter(date__in=_dates()).order_by("-date"))


def count_due() -> None:
    """Counts the days whose figures are missing or old."""
    fresh = {day.date for day in latest() if _is_fresh(day)}
    _count([date for date in _dates() if date not in fresh])


def count_again() -> None:
    """Counts every day that is shown, after games have been added to the past."""
    _count(_dates())


def _is_fresh(day: Day) -> bool:
    was_over = day.counted_at.date() > day.date
    return timezone.now() < day.counted_at + (_PAST_LASTS if was_over else _TODAY_LASTS)


def _count(dates: list[dt.date]) -> None:
    now = timezone.now()
    Day.objects.bulk_create(
        [Day(date=date, counted_at=now, **_figures(date)) for date in dates],
        update_conflicts=True,
        unique_fields=["date"],
        update_fields=["players", "guests", "games", "sign_ups", "counted_at"],
    )


def _dates() -> list[dt.date]:
    last = today()
    return [last - back * _DAY for back in range(SHOWN)]


def _figures(date: dt.date) -> dict[str, int]:
    start = dt.datetime.combine(date, dt.time(), dt.UTC)
    begun = Game.objects.filter(started_at__gte=start, started_at__lt=start + _DAY)
    played = begun.filter(has_move=True, bot_name="")
    # A shared game has no player. It counts for those who finished it, or are at it still.
    players = [
        played,
        Seat.objects.filter(finished__game__in=played),
        Seat.objects.filter(table__game__in=played.filter(result=None), status=Seat.Status.SEATED),
    ]
    people = {
        person
        for rows in players
        for person in rows.order_by().values_list("player", "guest_id").distinct()
        if any(person)  # not a shared game itself, or a deleted account's seat
    }
    joined = User.objects.filter(date_joined__gte=start, date_joined__lt=start + _DAY)
    return {
        "players": len(people),
        "guests": sum(player is None for player, _ in people),
        "games": played.filter(exercise=False).count(),
        "sign_ups": joined.count(),
    }
