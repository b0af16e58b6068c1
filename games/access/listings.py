"""Which games appear in lists that other people see."""

import datetime as dt

from django.db.models import Case, Q, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from accounts.visitors import Visitor
from games.access.sight import may_see
from games.models import Game
from games.models.game import GameQuerySet
from games.modes import every_mode

MOST_TO_WATCH = 30
_STARTED_WITHIN = dt.timedelta(hours=3)
_ACTIVE_WITHIN = dt.timedelta(minutes=3)
# A player can keep their games off their profile, but not their part in a contest.
_ON_PROFILE = Q(public=True) & (Q(contest=True) | Q(player__shows_casual_games=True))


def games_to_watch(visitor: Visitor) -> list[tuple[Game, bool]]:
    """Other people's games that are being played, and whether the visitor may see each."""
    now = timezone.now()
    recent = (
        Game.objects.filter(public=True, started_at__gt=now - _STARTED_WITHIN, result=None)
        .filter(kind__in=[mode.kind for mode in every_mode() if mode.listed_live])
        .filter(player__may_be_watched=True, player__is_active=True)
        .exclude(_is_found_only_by_link())
        .exclude(player=visitor.user_id)
        .alias(active_at=Coalesce("last_played_at", "started_at"))
        .filter(active_at__gt=now - _ACTIVE_WITHIN)
        .select_related("player", "layout", "embargo")
        .order_by("-started_at")[: 10 * MOST_TO_WATCH]
    )
    latest: dict[int | None, Game] = {}
    for game in recent:
        latest.setdefault(game.player_id, game)
    games = list(latest.values())[:MOST_TO_WATCH]
    visible = {each: may_see(visitor, each) for each in {game.embargo for game in games}}
    return [(game, visible[game.embargo]) for game in games]


def games_on_profile(visitor: Visitor, player: User) -> GameQuerySet:
    """Each has `is_linked`: whether the list may lead to its cards."""
    games = Game.objects.filter(player=player, has_move=True)
    if visitor.user_id == player.pk:
        return games.annotate(is_linked=Value(True))
    is_linked = Case(When(_is_found_only_by_link(), then=False), default=True)
    return games.filter(_ON_PROFILE).annotate(is_linked=is_linked)


def _is_found_only_by_link() -> Q:
    """Anyone who finds a contest that has onlookers can watch it. Its mode decides who does."""
    return Q(embargo__open_to_outsiders=True, embargo__lifts_at__gt=timezone.now())
