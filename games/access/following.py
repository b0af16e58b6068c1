"""What the players whom someone follows have won lately."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Follow
from accounts.visitors import Visitor
from core import prepared
from games.access.listings import may_be_pictured, wins_on_profiles
from games.models import Game

MOST_SHOWN = 4
_STARTED_WITHIN = dt.timedelta(days=7)


@dataclass(frozen=True)
class FollowedWins:
    keys: list[tuple[str, str]]  # each game's id and its player's name, the latest first

    def __bool__(self) -> bool:
        return bool(self.keys)

    def games(self) -> list[tuple[Game, bool]]:
        """Each with whether anyone may see its cards. A page that has these cached never asks."""
        games = Game.objects.filter(pk__in=dict(self.keys)).order_by("-result__finished_at")
        games = games.select_related("player", "layout", "result", "embargo")
        return [(game, may_be_pictured(Visitor(), game)) for game in games]


def wins_of_followed(player_id: int) -> prepared.Later[FollowedWins]:
    """The latest of each, so that one busy player does not fill the list."""

    def latest(follower: int, since: dt.datetime, now: dt.datetime) -> QuerySet[Game, Any]:
        theirs = wins_on_profiles(now).filter(player=OuterRef("followed"), started_at__gt=since)
        newest = Subquery(theirs.order_by("-started_at").values("pk")[:1])
        each = Follow.objects.filter(follower=follower).annotate(game=newest).values("game")
        games = Game.objects.filter(pk__in=each).order_by("-result__finished_at")
        return games.values_list("pk", "player__username")[:MOST_SHOWN]

    now = timezone.now()
    since = now - _STARTED_WITHIN
    return prepared.later("wins of the followed", latest, player_id, since, now, then=FollowedWins)
