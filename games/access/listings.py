"""Which games appear in lists that other people see."""

import datetime as dt

from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone

from accounts.visitors import Visitor
from games.access.sight import may_see
from games.models import Command, Game, Kind

MOST_TO_WATCH = 30
_STARTED_WITHIN = dt.timedelta(hours=3)
_ACTIVE_WITHIN = dt.timedelta(minutes=3)


def games_to_watch(visitor: Visitor) -> list[tuple[Game, bool]]:
    """Other people's games with a recent command, and whether the visitor may see each."""
    now, log = timezone.now(), Command.objects.filter(game=OuterRef("pk")).order_by("-seq")
    recent = (
        Game.objects.filter(started_at__gt=now - _STARTED_WITHIN, result=None)
        .filter(Q(kind=Kind.DAILY) | Q(player__shows_casual_games=True))
        .filter(player__may_be_watched=True, player__is_active=True)
        .exclude(Q(kind=Kind.RACE) | Q(player=visitor.user_id))
        .annotate(last_ms=Subquery(log.values("at_ms")[:1]))
        .select_related("player", "layout", "embargo")
        .order_by("-started_at")[: 10 * MOST_TO_WATCH]
    )
    latest: dict[int | None, Game] = {}
    for game in recent:
        if now - game.moment_at(getattr(game, "last_ms", 0) or 0) < _ACTIVE_WITHIN:
            latest.setdefault(game.player_id, game)
    games = list(latest.values())[:MOST_TO_WATCH]
    visible = {each: may_see(visitor, each) for each in {game.embargo for game in games}}
    return [(game, visible[game.embargo]) for game in games]
