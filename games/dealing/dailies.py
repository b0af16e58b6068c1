"""Dealing and finding dailies, and starting the one attempt at each, or practice after it."""

import datetime as dt
import itertools
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.forms import model_to_dict
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from accounts.notifications.choices import change_preferences
from accounts.visitors import Visitor
from core import jobs
from core.caching import cached
from games.coach.asking import answer, asker_of, await_proof
from games.dealing.creating import Started, create_game
from games.engine.deals import seeded_deal
from games.engine.position import Position
from games.limits import NEW_GAMES
from games.models import Daily, Embargo, Game, Layout, Unranked
from games.modes import DAILY, PRACTICE, relaxed
from games.play import selectors
from games.play.deadlines import settle_if_due
from games.refusals import DailyClosing, DailyNotOpen, NoSuchDaily, NotADate, SignInForDaily
from games.solver import pool
from games.solver.answers import Verdict
from games.solver.workers.turns import NOBODY, Asker

DAYS_AHEAD = 2
_SETTLED_BEFORE = dt.timedelta(minutes=1)  # its opening, as the clocks of two machines can differ


def today() -> dt.date:
    return timezone.now().astimezone(dt.UTC).date()


def parse_date(text: str) -> dt.date:
    """Reads "today" or YYYY-MM-DD."""
    if text == "today":
        return today()
    if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return dt.date.fromisoformat(text)
    raise NotADate(text=text[:20])


def find(date: dt.date) -> Daily:
    """Returns the daily of a date that has begun. Today's is dealt now if it is missing.

    A past date that has none gives one that is neither dealt nor saved.
    """
    if date > today():
        raise DailyNotOpen(date=str(date))
    if daily := _stored(date):
        return daily
    if date == today():
        return deal(date)
    first = archive_start()
    if date < first:
        raise NoSuchDaily(date=str(date), first=str(first))
    return Daily(date=date, is_dealt_late=True)


def find_for_page(date: dt.date) -> Daily:
    """Returns the same as `find`, but today's from the cache, since every busy page shows it."""
    return cached(f"daily:{date}", lambda: find(date)) if date == today() else find(date)


def archive_start() -> dt.date:
    """Returns the date a year before the site's first daily, so that a new site has an archive."""
    first = min(cached("first-daily", _first_date) or today(), today())
    return first.replace(year=first.year - 1, day=1) + dt.timedelta(days=first.day - 1)


def _first_date() -> dt.date | None:
    on_time = Daily.objects.filter(is_dealt_late=False).order_by("date")
    return on_time.values_list("date", flat=True).first()


def deal_ahead() -> None:
    """Deals today's daily if it is missing, and queues the coming ones that have had no proof."""
    find(today())
    coming = Daily.objects.filter(date__gt=today())
    bounds = {today() + dt.timedelta(days=days + 1): None for days in range(DAYS_AHEAD)}
    for date, bound in (bounds | dict(coming.values_list("date", "layout__par_at_least"))).items():
        if bound is None and not prove_daily.pending(day=str(date)).exists():
            prove_daily.enqueue(day=str(date))


@jobs.task("games.prove_daily", "Prove the coming dailies")
def prove_daily(day: str) -> jobs.Store | None:
    """Deals a coming daily from the first shuffle whose par is proved.

    One that is dealt already keeps its cards, which staff may have chosen, whatever is proved.
    """
    date = dt.date.fromisoformat(day)
    if not _is_unsettled(date):
        return None
    stored = _stored(date)
    for layout in [stored.layout] if stored else _winnable_layouts(day):
        layout.note_proof(await_proof(layout))
        if layout.par_proved:
            break

    def store() -> None:
        if not stored:
            with suppress(IntegrityError), transaction.atomic():
                create(date, layout)
        elif _is_unsettled(date):
            proved = model_to_dict(layout, ["par", "par_at_least", "solution"])
            Layout.objects.filter(pk=layout.pk).update(**proved)

    return store


def _is_unsettled(date: dt.date) -> bool:
    return timezone.now() < Daily(date=date).opens_at - _SETTLED_BEFORE


def deal(date: dt.date, asker: Asker = NOBODY, *, is_late: bool = False) -> Daily:
    """Deals a daily at once, with no proof. If several processes try, all return the same one."""
    layout = winnable_layout(date.isoformat(), asker)
    with suppress(IntegrityError), transaction.atomic():
        create(date, layout, is_late=is_late)
    return Daily.objects.select_related("layout", "embargo").get(date=date)


def create(date: dt.date, layout: Layout, *, is_late: bool = False) -> Daily:
    """Stores a daily, in the caller's transaction. Raises `IntegrityError` if the date has one."""
    layout.save()
    embargo = Embargo.objects.create(lifts_at=Daily(date=date).closes_at)
    return Daily.objects.create(date=date, layout=layout, embargo=embargo, is_dealt_late=is_late)


def winnable_layout(label: str | None = None, asker: Asker = NOBODY) -> Layout:
    """Returns the first winnable shuffle that follows from `label`, or else from chance."""
    return next(_winnable_layouts(label or secrets.token_hex(), asker))


def _winnable_layouts(label: str, asker: Asker = NOBODY) -> Iterator[Layout]:
    """Yields winnable shuffles without end, which follow from `label` and the server's secret."""
    for attempt in itertools.count():
        seed = salted_hmac("games.dailies", f"{label}:{attempt}", algorithm="sha256")
        layout = solved_layout(seeded_deal(seed.digest()), asker)
        if layout.verdict == Verdict.WINNABLE:
            yield layout


def solved_layout(position: Position, asker: Asker = NOBODY) -> Layout:
    """Returns the position's layout, unsaved, with the par of a thorough search."""
    layout = Layout.of(position)
    layout.note_solution(answer(lambda: pool.request_thorough_par(position, asker=asker)))
    return layout


def _stored(date: dt.date) -> Daily | None:
    return Daily.objects.select_related("layout", "embargo").filter(date=date).first()


def start_daily(visitor: Visitor, date: dt.date, is_relaxed: bool | None = None) -> Started:
    """Starts or resumes the visitor's attempt, or practice once the daily has closed.

    An attempt keeps the terms that it began on. `is_relaxed` is None if no choice was made.
    """
    daily = find(date)
    attempt = selectors.attempt_at(daily, visitor)
    if daily.is_closed:
        if attempt:
            settle_if_due(attempt)
            if not hasattr(attempt, "result"):
                return Started(attempt, is_new=False)
        return _start_practice(visitor, daily, is_relaxed)
    if attempt:
        return Started(attempt, is_new=False)
    return _start_attempt(visitor, daily, is_relaxed)


def create_attempt(visitor: Visitor, daily: Daily, **fields: Any) -> Game:
    return create_game(
        visitor,
        DAILY,
        daily.layout,
        daily=daily,
        embargo=daily.embargo,
        deadline=daily.closes_at,
        **fields,
    )


def _start_attempt(visitor: Visitor, daily: Daily, is_relaxed: bool | None) -> Started:
    if not visitor.user_id:
        raise SignInForDaily().leading_to(daily.get_absolute_url())
    if daily.is_closing:
        raise DailyClosing().leading_to(reverse("daily"))
    terms = relaxed(DAILY.terms) if is_relaxed else DAILY.terms
    try:
        with transaction.atomic():
            game = create_attempt(visitor, daily, terms=terms, is_unseen=True)
    except IntegrityError:  # a double click, or a second tab
        attempt = Game.objects.played_by(visitor).daily_attempts().get(daily=daily)
        return Started(attempt, is_new=False)
    if is_relaxed is not None:
        _remember_choice(visitor.user_id, is_relaxed)
    return Started(game)


def _remember_choice(user_id: int, is_relaxed: bool) -> None:
    # Most choose as they did yesterday, and a write would hold up moves when a daily opens.
    if not User.objects.filter(pk=user_id, chosen_preferences__relaxed_daily=is_relaxed).exists():
        change_preferences(user_id, {"relaxed_daily": is_relaxed})


def _start_practice(visitor: Visitor, daily: Daily, is_relaxed: bool | None) -> Started:
    """Deals a closed daily. A relaxed game of it is resumed, since it may take several sittings."""
    if is_relaxed and not visitor.by_token:
        begun = Game.objects.played_by(visitor).filter(
            daily=daily.date, unranked_reason=Unranked.RELAXED, given_moves=0, result=None
        )
        if game := next(iter(begun), None):
            return Started(game, is_new=False)
    NEW_GAMES.spend(visitor)
    if not daily.is_dealt:
        daily = deal(daily.date, asker_of(visitor), is_late=True)
    terms = relaxed(PRACTICE.terms) if is_relaxed else PRACTICE.terms
    return Started(create_game(visitor, PRACTICE, daily.layout, terms=terms, daily=daily))
