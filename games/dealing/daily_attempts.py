"""Starting the one attempt at a daily, or practice once it has closed."""

import datetime as dt
from typing import Any

from django.db import IntegrityError, transaction

from accounts.visitors import Visitor
from games.access.limits import NEW_GAMES
from games.dealing import dailies
from games.dealing.creating import Started, create_game
from games.models import Daily, Game, Kind
from games.play import selectors
from games.play.loaded import Play
from games.refusals import DailyClosing, SignInForDaily


def start_daily(visitor: Visitor, date: dt.date) -> Started:
    daily = dailies.find(date)
    attempt = selectors.attempt_at(daily, visitor)
    if daily.is_closed:
        if attempt and not Play.load(attempt).history.is_over:
            return Started(attempt, is_new=False)
        NEW_GAMES.spend(visitor)
        return Started(create_game(visitor, Kind.PRACTICE, daily.layout, daily=daily))
    if attempt:
        return Started(attempt, is_new=False)
    return _start_attempt(visitor, daily)


def attempt_terms(daily: Daily) -> dict[str, Any]:
    return {
        "daily": daily,
        "embargo": daily.embargo,
        "deadline": daily.closes_at,
        "pause_allowed": False,
    }


def _start_attempt(visitor: Visitor, daily: Daily) -> Started:
    if not visitor.user_id:
        raise SignInForDaily
    if daily.is_closing:
        raise DailyClosing
    try:
        with transaction.atomic():
            game = create_game(visitor, Kind.DAILY, daily.layout, **attempt_terms(daily))
    except IntegrityError:  # a double click, or a second tab
        attempt = Game.objects.played_by(visitor).get(daily=daily, kind=Kind.DAILY)
        return Started(attempt, is_new=False)
    return Started(game)
