"""Working out a player's badges and medals from their results."""

import datetime as dt
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext_lazy

from games.models import Game
from leaderboards.medals import Collection, Medal, closing_time, collection_after, collections_of
from profiles.badges.counting import Count, Scope, Sight
from profiles.badges.counts import DAILIES
from profiles.badges.table import BADGES, Badge

_MEDAL_NAMES = {
    # Translators: {month} is such as "January 2027".
    Medal.BRONZE: gettext_lazy("Bronze medal, {month}"),
    Medal.SILVER: gettext_lazy("Silver medal, {month}"),
    Medal.GOLD: gettext_lazy("Gold medal, {month}"),
}


class Progress(NamedTuple):
    """How far a player has got towards one badge."""

    badge: Badge
    so_far: int
    earned_at: dt.datetime | None


class MonthsMedal(NamedTuple):
    month: dt.date  # its first day
    medal: Medal
    earned_at: dt.datetime

    @property
    def slug(self) -> str:
        return f"{self.medal}-{self.month:%Y-%m}"

    @property
    def name(self) -> str:
        return _MEDAL_NAMES[self.medal].format(month=date_format(self.month, "YEAR_MONTH_FORMAT"))

    @property
    def picture_url(self) -> str:
        return self.medal.url


class Awards(NamedTuple):
    badges: list[Progress]  # for each row of the table, earned or not
    medals: list[MonthsMedal]  # each month's best, the earliest first


def work_out(scope: Scope) -> Awards:
    """Returns a player's awards afresh. That reads all their results; `keeping` is quicker."""
    tallies = {count: count.tally(scope, most) for count, most in _highest_goals().items()}
    badges = []
    for badge in BADGES:
        steps, so_far = tallies[badge.counted]
        earned_at = steps[badge.goal - 1].at if len(steps) >= badge.goal else None
        badges.append(Progress(badge, badge.goal if earned_at else so_far, earned_at))
    medals = [
        MonthsMedal(collection.month, medal, collection.earned_at[medal])
        for collection in _collections(scope)
        if (medal := collection.medal)
    ]
    return Awards(badges, medals)


def earned_by(game: Game) -> list[Badge | MonthsMedal]:
    """Returns what this very game earned. It counts only what the game could have added to."""
    if not game.player_id:
        return []
    scope = Scope(game.player_id)
    steps = {
        count: count.tally(scope, most).steps
        for count, most in _highest_goals().items()
        if count.may_rise_by(game.pk, scope, most)
    }
    badges = [
        badge
        for badge in BADGES
        for step in steps.get(badge.counted, [])[badge.goal - 1 : badge.goal]
        if step.game_id == game.pk
    ]
    return [*_medals_earned_by(game, scope), *badges]


def _highest_goals() -> dict[Count, int]:
    return {badge.counted: badge.goal for badge in sorted(BADGES, key=lambda badge: badge.goal)}


def _collections(scope: Scope) -> list[Collection]:
    """Returns the player's months, without any win by practice that they keep from this viewer."""
    collections = collections_of(scope.player_id)
    if scope.sight is not Sight.CONTESTS:
        return collections
    seen = dict(DAILIES.rows(scope).values_list("daily", "finished_at"))
    in_time = {date: at for date, at in seen.items() if at < closing_time(date)}
    return [
        collection._replace(
            won_at={day: in_time[day] for day in collection.won_at if day in in_time}
        )
        for collection in collections
    ]


def _medals_earned_by(game: Game, scope: Scope) -> list[MonthsMedal]:
    """Returns the medal that a win of a daily reached, even if its month has a better one now."""
    if not game.daily_id or not DAILIES.rows(scope).filter(game=game).exists():
        return []
    at, collection = game.result.finished_at, collection_after(game)
    if not collection or collection.won_at.get(game.daily_id) != at:
        return []
    in_order = sorted((won_at, day) for day, won_at in collection.won_at.items())
    wins = in_order.index((at, game.daily_id)) + 1
    reached = [medal for medal, needed in collection.needs.items() if needed == wins]
    return [MonthsMedal(collection.month, medal, at) for medal in reached]
