from django.http import HttpRequest
from ninja import Query, Router, Schema

from accounts.access.callers import ANYONE, SESSION_OR_TOKEN
from core.api import or_error
from games.dealing.stock import require_offered
from games.engine.variants import parse_variant
from leaderboards.api import PageQuery, TablePage
from leaderboards.ranking import Page
from leaderboards.scopes import RankedScore
from modes.streaks.leaderboards import Length, streak_leaderboard
from modes.streaks.models import Streak
from modes.streaks.refusals import SignInForStreak

router = Router(tags=["win streaks"])


class OwnStreak(Schema):
    current: int = 0
    best: int = 0


class StreaksQuery(PageQuery):
    by: Length = Length.CURRENT


@router.get("/streaks/{variant}", response=or_error({200: OwnStreak}), auth=SESSION_OR_TOKEN)
def own_streak(request: HttpRequest, variant: str) -> Streak | OwnStreak:
    offered = require_offered(parse_variant(variant))
    if not request.user.pk:
        raise SignInForStreak
    streak = Streak.objects.filter(player=request.user.pk, variant=str(offered)).first()
    return streak or OwnStreak()


@router.get("/leaderboards/streaks/{variant}", response=or_error({200: TablePage}), auth=ANYONE)
def streak_board(
    request: HttpRequest, variant: str, query: Query[StreaksQuery]
) -> Page[RankedScore]:
    """Lists win streaks, in wins. `current` leaves out one with no game for 14 days."""
    offered = require_offered(parse_variant(variant))
    return query.page_of(streak_leaderboard(offered, query.by), request)
