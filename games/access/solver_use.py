"""Keeping the solver off the deal of a contest that is still open."""

from django.utils import timezone

from accounts.visitors import Visitor
from games.engine.position import Position
from games.models import Daily, Game
from games.models.game import GameQuerySet
from games.refusals import ImportOfOpenDaily, NoHelpDuringContest, OnlyWatching


def refuse_open_daily(start: Position) -> None:
    """Importing the daily's layout would let a player practise it, with hints."""
    still_open = Daily.objects.filter(embargo__lifts_at__gt=timezone.now())
    for daily in still_open.select_related("layout"):
        if daily.layout.position.shape() == start.shape():
            raise ImportOfOpenDaily


def require_help_allowed(visitor: Visitor, game: Game) -> None:
    """An imported board could be a position from the contest that its player is in."""
    unfinished = _contests(visitor).filter(result=None, embargo__lifts_at__gt=timezone.now())
    if game.imported and unfinished.exists():
        raise NoHelpDuringContest


def require_more_than_watching(visitor: Visitor, game: Game) -> None:
    """Onlookers get no solver on a running contest: an entrant could be one, in another browser."""
    embargo = game.embargo
    if not (embargo and embargo.open_to_outsiders and embargo.lifts_at > timezone.now()):
        return
    is_running = Game.objects.filter(embargo=embargo, contest=True, result=None).exists()
    if is_running and not _contests(visitor).filter(embargo=embargo).exists():
        raise OnlyWatching


def _contests(visitor: Visitor) -> GameQuerySet:
    return Game.objects.played_by(visitor).filter(contest=True)
