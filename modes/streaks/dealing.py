"""The next game of a streak. There is one at a time, and it cannot be skipped."""

import datetime as dt

from django.db import transaction
from django.utils import timezone

from accounts.visitors import Visitor
from games.coach.asking import asker_of
from games.dealing.creating import Started, create_game
from games.dealing.stock import fresh_layout, require_offered
from games.engine.variants import parse_variant
from games.limits import NEW_GAMES
from games.models import Embargo, Game, Layout
from games.play.token_use import require_no_token
from games.solver.answers import Difficulty
from modes.streaks.counting import standing_of
from modes.streaks.mode import STREAK
from modes.streaks.models import Streak, StreakGame, streak_url
from modes.streaks.refusals import SignInForStreak

EASY_DEALS, MEDIUM_DEALS = 5, 10
_FOR_EVER = dt.timedelta(days=100 * 365)  # the embargo lifts when the game ends


def start_next(visitor: Visitor, name: str) -> Started:
    """Returns the streak's open game, or deals the next under a lock on the streak's row."""
    variant = require_offered(parse_variant(name))
    if not visitor.user_id:
        raise SignInForStreak().leading_to(streak_url(variant))
    require_no_token(visitor)
    streak = Streak.objects.get_or_create(player_id=visitor.user_id, variant=str(variant))[0]
    if game := open_game(streak):
        return Started(game, is_new=False)
    NEW_GAMES.spend(visitor)
    while True:
        streak.refresh_from_db()
        difficulty = difficulty_after(streak.current)
        layout = fresh_layout(asker_of(visitor), variant, difficulty)
        with transaction.atomic():  # on SQLite, this alone takes the lock
            streak = Streak.objects.select_for_update().get(pk=streak.pk)
            if game := open_game(streak):  # a double click, or a second tab
                return Started(game, is_new=False)
            if difficulty == difficulty_after(streak.current):
                return Started(_deal(visitor, streak, layout))


def difficulty_after(wins: int) -> Difficulty | None:
    """Returns the difficulty of the deal that follows `wins`, or None for any winnable one."""
    if wins < EASY_DEALS:
        return Difficulty.EASY
    return Difficulty.MEDIUM if wins < EASY_DEALS + MEDIUM_DEALS else None


def open_game(streak: Streak) -> Game | None:
    """Returns the streak's game that is not over, if there is one."""
    last = streak.games.select_related("game__result").last()
    return last.game if last and not hasattr(last.game, "result") else None


def _deal(visitor: Visitor, streak: Streak, layout: Layout) -> Game:
    layout.save()
    embargo = Embargo.objects.create(lifts_at=timezone.now() + _FOR_EVER)
    game = create_game(visitor, STREAK, layout, embargo=embargo, is_unseen=True)
    number = (streak.games.values_list("number", flat=True).last() or 0) + 1
    StreakGame.objects.create(game=game, streak=streak, number=number, **standing_of(streak))
    return game
