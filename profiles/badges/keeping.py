"""Keeping what was worked out of a player's awards, until their results change.

A change gives the player's row a new version, in its own transaction. A reader works the awards
out with no lock, and stores them only under the version that it began with, so a game that ends
meanwhile is never missed.
"""

import datetime as dt
from contextlib import suppress
from typing import Any

from django.db import IntegrityError, OperationalError, transaction
from django.utils import timezone

from accounts.models import User
from games.models import Game, Layout
from games.play.endings import Ending
from games.play.figures import PERFECT
from leaderboards.medals import Medal
from profiles.badges.counting import Scope, Sight
from profiles.badges.earning import Awards, MonthsMedal, Progress, work_out
from profiles.badges.table import BADGES
from profiles.models import KeptAwards

# Some things change with no result: a deal is graded, a duel closes, a streak lapses.
KEPT_FOR = dt.timedelta(hours=1)


def awards_of(player: User, viewer_id: int | None) -> Awards:
    """Returns the awards that follow from those of the player's games that the viewer may see."""
    sight = Sight.PUBLIC if player.shows_casual_games else Sight.CONTESTS
    scope = Scope(player.pk, Sight.ALL if viewer_id == player.pk else sight)
    kept = next(iter(KeptAwards.objects.filter(player=player)), None)
    copy = kept and kept.by_sight.get(scope.sight)
    if copy and _is_current(copy):
        return _from_json(copy)
    awards = work_out(scope)
    _keep(scope, awards, kept)
    return awards


def follow_result(ending: Ending, **kwargs: Any) -> None:
    _discard(ending.result.player_id)


def follow_exercise(game: Game, **kwargs: Any) -> None:
    _discard(game.player_id)


def follow_proof(layout: Layout, **kwargs: Any) -> None:
    perfect = Game.objects.filter(PERFECT, layout=layout)
    for player_id in set(perfect.values_list("player", flat=True)):
        _discard(player_id)


def follow_guest(user: User, **kwargs: Any) -> None:
    _discard(user.pk)


def _discard(player_id: int | None) -> None:
    """Empties the player's row, or makes one: a reader may be about to store their first."""
    if player_id:
        KeptAwards.objects.bulk_create(
            [KeptAwards(player_id=player_id)],
            update_conflicts=True,
            unique_fields=["player"],
            update_fields=["version", "by_sight"],
        )


def _keep(scope: Scope, awards: Awards, kept: KeptAwards | None) -> None:
    """Stores the awards, unless the row that was read before working them out has changed."""
    by_sight = (kept.by_sight if kept else {}) | {scope.sight: _as_json(awards)}
    # The row may have been made, or the account deleted. Nor does a page fail for want of a copy.
    with suppress(IntegrityError, OperationalError), transaction.atomic():
        if kept:
            KeptAwards.objects.filter(pk=kept.pk, version=kept.version).update(by_sight=by_sight)
        else:
            KeptAwards.objects.create(player_id=scope.player_id, by_sight=by_sight)


def _is_current(copy: dict[str, Any]) -> bool:
    age = timezone.now() - dt.datetime.fromisoformat(copy["at"])
    return abs(age) < KEPT_FOR and copy["badges"].keys() == {badge.slug for badge in BADGES}


def _as_json(awards: Awards) -> dict[str, Any]:
    return {
        "at": timezone.now().isoformat(),
        "badges": {
            badge.slug: [so_far, at and at.isoformat()] for badge, so_far, at in awards.badges
        },
        "medals": [
            [month.isoformat(), medal, at.isoformat()] for month, medal, at in awards.medals
        ],
    }


def _from_json(copy: dict[str, Any]) -> Awards:
    badges = []
    for badge in BADGES:
        so_far, at = copy["badges"][badge.slug]
        badges.append(Progress(badge, so_far, at and dt.datetime.fromisoformat(at)))
    medals = [
        MonthsMedal(dt.date.fromisoformat(month), Medal(medal), dt.datetime.fromisoformat(at))
        for month, medal, at in copy["medals"]
    ]
    return Awards(badges, medals)
