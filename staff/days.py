"""Players and games by day. A chore counts them, so the page costs the same on any site."""

import datetime as dt

from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import User
from games.dealing.dailies import today
from games.models import Game
from staff.models import Day

SHOWN = 14
_DAY = dt.timedelta(days=1)
_TODAY_LASTS = dt.timedelta(seconds=50)  # just under the chore's interval
# A past day still changes: by a late first move, an offline game or a deleted account.
_PAST_LASTS = dt.timedelta(hours=1)


def latest() -> list[Day]:
    """Today first. A day that has yet to be counted is left out."""
    return list(Day.objects.filter(date__in=_dates(), counted_at__isnull=False).order_by("-date"))


def count_due() -> None:
    dates, now = _dates(), timezone.now()
    due = dict(Day.objects.filter(date__in=dates).values_list("date", "due_at"))
    if missing := {date: now for date in dates if date not in due}:
        Day.objects.bulk_create([Day(it, due_at=now) for it in missing], ignore_conflicts=True)
    for date, due_at in sorted((due | missing).items(), reverse=True):
        row = Day.objects.filter(date=date)
        lasts = _TODAY_LASTS if date == dates[0] else _PAST_LASTS
        if due_at <= now and row.filter(due_at__lte=now).update(due_at=now + lasts):
            row.update(**_figures(date), counted_at=now)


def count_again() -> None:
    """After games have been added to the past."""
    Day.objects.update(due_at=timezone.now())
    count_due()


def _dates() -> list[dt.date]:
    last = today()
    return [last - back * _DAY for back in range(SHOWN)]


def _figures(date: dt.date) -> dict[str, int]:
    start = dt.datetime.combine(date, dt.time(), dt.UTC)
    begun = Game.objects.filter(started_at__gte=start, started_at__lt=start + _DAY)
    found = begun.filter(has_move=True, bot_name="").aggregate(
        members=Count("player", distinct=True),
        guests=Count("guest_id", distinct=True, filter=Q(player=None) & ~Q(guest_id="")),
        games=Count("pk", filter=Q(exercise=False)),
    )
    joined = User.objects.filter(date_joined__gte=start, date_joined__lt=start + _DAY)
    return {
        "players": found["members"] + found["guests"],
        "guests": found["guests"],
        "games": found["games"],
        "sign_ups": joined.count(),
    }
