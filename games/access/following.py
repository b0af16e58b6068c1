"""What the players whom someone follows have won lately."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from accounts.models import Follow
from accounts.visitors import Visitor
from games.access.listings import may_be_pictured, wins_on_profiles
from games.models import Game

MOST_SHOWN = 4
_STARTED_WITHIN = dt.timedelta(days=7)


@dataclass(frozen=True)
class FollowedWins:
    """The latest win of each followed player. Only a page that has not cached them loads them."""

    keys: list[tuple[str, str]]  # each game's id and its player's name

    def __bool__(self) -> bool:
        return bool(self.keys)

    def games(self) -> list[tuple[Game, bool]]:
        """Returns the newest few, each with whether anyone may see its cards."""
        games = Game.objects.filter(pk__in=dict(self.keys)).order_by("-result__finished_at")
        games = games.select_related("player", "layout", "result", "embargo")
        return [(game, may_be_pictured(Visitor(), game)) for game in games[:MOST_SHOWN]]


def wins_of_followed(player_id: int) -> FollowedWins:
    """Returns one win of each, so that one busy player does not fill the list."""
    since = timezone.now() - _STARTED_WITHIN
    theirs = wins_on_profiles().filter(player=OuterRef("followed"), started_at__gt=since)
    newest = Subquery(theirs.order_by("-started_at").values("pk")[:1])
    rows = Follow.objects.filter(follower=player_id).values_list(newest, "followed__username")
    return FollowedWins(sorted(row for row in rows if row[0]))
