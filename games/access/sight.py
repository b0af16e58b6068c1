"""Who may see a contest's cards and moves. Every route that shows any asks `require_sight`."""

from django.utils import timezone

from accounts.visitors import Visitor
from games.engine.position import Position
from games.models import Daily, Embargo, Game, Kind
from games.models.game import GameQuerySet
from games.play.loaded import Play
from games.play.selectors import find_game
from games.refusals import (
    ImportOfOpenDaily,
    NoHelpDuringContest,
    NotStarted,
    NotToBeWatched,
    OnlyWatching,
    UnderEmbargo,
)


def may_see(visitor: Visitor, embargo: Embargo | None) -> bool:
    if embargo is None or embargo.lifts_at <= timezone.now():
        return True
    result_ids = _contests(visitor).filter(embargo=embargo).values_list("result", flat=True)
    if not result_ids:
        return embargo.open_to_outsiders
    return all(result_ids)


def require_sight(visitor: Visitor, game: Game) -> None:
    """A player sees their own game from its start, and others' once their own attempt is over."""
    if game.deadline and game.started_at > timezone.now():
        raise NotStarted
    if not game.is_played_by(visitor):
        require_lifted(visitor, game.embargo)


def require_lifted(visitor: Visitor, embargo: Embargo | None) -> None:
    if not may_see(visitor, embargo):
        raise UnderEmbargo


def refuse_open_daily(start: Position) -> None:
    """An import of the daily's layout would be a free rehearsal, with hints."""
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
    """While a race runs, onlookers get no solver on its deal: a racer can be an onlooker too."""
    embargo = game.embargo
    if not (embargo and embargo.open_to_outsiders and embargo.lifts_at > timezone.now()):
        return
    is_running = Game.objects.filter(embargo=embargo, kind=Kind.RACE, result=None).exists()
    if is_running and not _contests(visitor).filter(embargo=embargo).exists():
        raise OnlyWatching


def _contests(visitor: Visitor) -> GameQuerySet:
    return Game.objects.played_by(visitor).filter(kind__in=[Kind.DAILY, Kind.RACE])


def visible_play(visitor: Visitor, game_id: str) -> Play:
    """The way to a game's cards and moves, for pages, the API and sockets alike."""
    game = find_game(game_id)
    require_sight(visitor, game)
    play = Play.load(game)
    if not play.history.is_over and not game.is_played_by(visitor):
        _require_consent(game)  # or reloading the replay would be watching
    return play


def watchable_game(visitor: Visitor, game_id: str) -> Game:
    game = find_game(game_id)
    require_sight(visitor, game)
    _require_consent(game)
    return game


def _require_consent(game: Game) -> None:
    if game.player and not game.player.may_be_watched:
        raise NotToBeWatched
