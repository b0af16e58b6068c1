"""Dealing and finding dailies."""

import datetime as dt
import re
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils import timezone

from core.serving.sharing import read_once
from games.dealing.shuffles import winnable_layout
from games.models import Daily, Embargo, Layout
from games.refusals import DailyNotOpen, NoSuchDaily, NotADate
from games.solver.workers.turns import NOBODY, Asker

DAYS_AHEAD = 2


def today() -> dt.date:
    return timezone.now().astimezone(dt.UTC).date()


def parse_date(text: str) -> dt.date:
    if text == "today":
        return today()
    if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return dt.date.fromisoformat(text)
    raise NotADate(text=text[:20])


def find(date: dt.date) -> Daily:
    """The daily of a date that has begun. Today's is dealt now if it is somehow missing.

    A past date that has none gives one that is neither dealt nor saved.
    """
    if date > today():
        raise DailyNotOpen(date=str(date))
    if daily := read_once(("daily", date), lambda: _stored(date)):
        return daily
    if date == today():
        return deal(date)
    if date < (first := archive_start()):
        raise NoSuchDaily(date=str(date), first=str(first))
    return Daily(date=date, is_dealt_late=True)


def archive_start() -> dt.date:
    """A year before the site's first daily, so that a new site has an archive."""
    first = min(read_once("first daily", _first_date) or today(), today())
    return first.replace(year=first.year - 1, day=1) + dt.timedelta(days=first.day - 1)


def _first_date() -> dt.date | None:
    on_time = Daily.objects.filter(is_dealt_late=False).order_by("date")
    return on_time.values_list("date", flat=True).first()


def deal_ahead() -> None:
    for days in range(DAYS_AHEAD + 1):
        date = today() + dt.timedelta(days=days)
        if not _stored(date):
            deal(date)


def deal(date: dt.date, asker: Asker = NOBODY, *, is_late: bool = False) -> Daily:
    """Of several processes that try at once, one stores the daily and all return that one."""
    layout = winnable_layout(date.isoformat(), asker)
    with suppress(IntegrityError), transaction.atomic():
        create(date, layout, is_late=is_late)
    return Daily.objects.select_related("layout", "embargo").get(date=date)


def create(date: dt.date, layout: Layout, *, is_late: bool = False) -> Daily:
    """Call it in a transaction. Raises `IntegrityError` if the date has a daily."""
    layout.save()
    embargo = Embargo.objects.create(lifts_at=Daily(date=date).closes_at)
    return Daily.objects.create(date=date, layout=layout, embargo=embargo, is_dealt_late=is_late)


def _stored(date: dt.date) -> Daily | None:
    return Daily.objects.select_related("layout", "embargo").filter(date=date).first()
