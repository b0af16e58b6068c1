"""Starting the one attempt at a daily, or practice once it has closed."""

import datetime as dt
from typing import Any

from django.db import IntegrityError, transaction
from django.urls import reverse

from accounts.visitors import Visitor
from games.coach.asking import asker_of
from games.dealing import dailies
from games.dealing.creating import Started, create_game
from games.limits import NEW_GAMES
from games.models import Daily, Game
from games.modes import DAILY, PRACTICE
from games.play import selectors
from games.play.deadlines import settle_if_due
from games.refusals import DailyClosing, SignInForDaily


def start_daily(visitor: Visitor, date: dt.date) -> Started:
    daily = dailies.find(date)
    attempt = selectors.attempt_at(daily, visitor)
    if daily.is_closed:
        if attempt:
            settle_if_due(attempt)
            if not hasattr(attempt, "result"):
                return Started(attempt, is_new=False)
        NEW_GAMES.spend(visitor)
        if not daily.is_dealt:
            daily = dailies.deal(date, asker_of(visitor), is_late=True)
        return Started(create_game(visitor, PRACTICE, daily.layout, daily=daily))
    if attempt:
        return Started(attempt, is_new=False)
    return _start_attempt(visitor, daily)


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


def _start_attempt(visitor: Visitor, daily: Daily) -> Started:
    if not visitor.user_id:
        raise SignInForDaily().leading_to(daily.get_absolute_url())
    if daily.is_closing:
        raise DailyClosing().leading_to(reverse("daily"))
    try:
        with transaction.atomic():
            game = create_attempt(visitor, daily, is_unseen=True)
    except IntegrityError:  # a double click, or a second tab
        attempt = Game.objects.played_by(visitor).daily_attempts().get(daily=daily)
        return Started(attempt, is_new=False)
    return Started(game)
