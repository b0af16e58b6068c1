"""Dealing and finding dailies."""

import datetime as dt
import itertools
import re
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.engine.boards import format_board
from games.engine.deals import seeded_deal
from games.engine.position import Position
from games.errors import NotFound
from games.models import Daily, Embargo, Layout
from games.solver import pool
from games.solver.answers import Verdict
from games.solving import answer

DAYS_AHEAD = 2


def today() -> dt.date:
    return timezone.now().astimezone(dt.UTC).date()


def parse_date(text: str) -> dt.date:
    if text == "today":
        return today()
    if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return dt.date.fromisoformat(text)
    raise NotFound(f"{text[:20]!r} is not a date. Write it as YYYY-MM-DD.")


def find(date: dt.date) -> Daily:
    """The daily of a date that has begun. Today's is dealt now if it is somehow missing."""
    if date > today():
        raise NotFound(f"The daily of {date} has not opened yet.")
    if daily := _stored(date):
        return daily
    if date < today():
        raise NotFound(f"There was no daily on {date}.")
    return deal(date)


def deal_ahead() -> None:
    for days in range(DAYS_AHEAD + 1):
        date = today() + dt.timedelta(days=days)
        if not _stored(date):
            deal(date)


def deal(date: dt.date) -> Daily:
    """Of several processes that try at once, one stores the daily and all return that one."""
    layout = winnable_layout(date.isoformat())
    with suppress(IntegrityError), transaction.atomic():
        layout.save()
        embargo = Embargo.objects.create(lifts_at=Daily(date=date).closes_at)
        Daily.objects.create(date=date, layout=layout, embargo=embargo)
    return Daily.objects.select_related("layout", "embargo").get(date=date)


def winnable_layout(label: str) -> Layout:
    """The first winnable shuffle that follows from `label` and the server's secret. Not saved."""
    seeds = (
        salted_hmac("games.dailies", f"{label}:{attempt}", algorithm="sha256").digest()
        for attempt in itertools.count()
    )
    layouts = (solved_layout(seeded_deal(seed)) for seed in seeds)
    return next(layout for layout in layouts if layout.verdict == Verdict.WINNABLE)


def solved_layout(position: Position) -> Layout:
    layout = Layout(board=format_board(position))
    layout.note_solution(answer(lambda: pool.request_par(position)))
    return layout


def _stored(date: dt.date) -> Daily | None:
    return Daily.objects.select_related("layout", "embargo").filter(date=date).first()
