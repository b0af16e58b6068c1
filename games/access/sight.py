"""Who may see a game. Every page, route and socket that shows one gets it from here.

- `known_game`, for its player's name, time and rank: it is public, or its mode admits the visitor.
- `visible_game`, for its cards and moves: it is also no spoiler, and if it is still being played,
  its player lets people watch.
- `watchable_game`, for its cards as they move: the same, but that consent is always needed.

The last two also count the reading of a long log, and note a player's first look at their cards.
They keep onlookers waiting for a moment, until the entrants have had that look.
"""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.visitors import Visitor
from core.refusals import Refusal
from games import limits
from games.models import Daily, Embargo, Game
from games.models.game import GameQuerySet
from games.modes import mode_of, seating_of
from games.play import first_look
from games.play.selectors import find_game, find_games
from games.refusals import (
    AttemptWithToken,
    GameDeleted,
    NotStarted,
    NotToBeWatched,
    OwnGameFirst,
    PracticeOfOpenContest,
    Spoiler,
    UnderEmbargo,
)


class Watching(NamedTuple):
    visitor: Visitor
    game_id: str


def known_game(visitor: Visitor, game_id: str) -> Game:
    game = find_game(game_id)
    _require_admission(visitor, game)
    return game


def visible_game(visitor: Visitor, game_id: str) -> Game:
    game = known_game(visitor, game_id)
    _require_no_spoiler(visitor, game)
    # Reloading the replay of a game that is still on would be a way to watch it.
    if not (hasattr(game, "result") or game.is_played_by(visitor) or consents(game.player)):
        raise NotToBeWatched
    return _about_to_be_shown(visitor, game)


def watchable_game(visitor: Visitor, game_id: str) -> Game:
    game = find_game(game_id)
    _require_watchable(visitor, game)
    return _about_to_be_shown(visitor, game)


def is_open_to_strangers(game: Game) -> bool:
    """Returns whether `visible_game` would give a finished game to anyone. It spends nothing."""
    try:
        _require_admission(Visitor(), game)
        _require_no_spoiler(Visitor(), game)
    except Refusal:
        return False
    return True


def plays_in(visitor: Visitor, game: Game) -> bool:
    """Returns whether the game is the visitor's own, or they have a seat at it."""
    seating = seating_of(game)
    return bool(seating.seat_of(visitor)) if seating else game.is_played_by(visitor)


def no_longer_watchable(watchings: Collection[Watching]) -> dict[Watching, Refusal]:
    """Returns what `watchable_game` would now refuse, in one query for a contest's watchers."""
    games = find_games({game_id for _, game_id in watchings})
    embargoes = {game.embargo for game in games.values() if game.embargo}
    attempts = _Attempts({visitor for visitor, _ in watchings}, embargoes)
    refusals: dict[Watching, Refusal] = {}
    for watching in watchings:
        try:
            if watching.game_id not in games:
                raise GameDeleted
            _require_watchable(watching.visitor, games[watching.game_id], attempts)
        except Refusal as refusal:
            refusals[watching] = refusal
    return refusals


def may_see(visitor: Visitor, embargo: Embargo | None) -> bool:
    """Returns whether the visitor may see the cards that `embargo` hides, in others' attempts."""
    return not embargo or not _Attempts([visitor], [embargo]).refusal(visitor, embargo)


def require_lifted(visitor: Visitor, daily: Daily) -> None:
    attempts = _Attempts([visitor], [daily.embargo])
    if refusal := attempts.refusal(visitor, daily.embargo, daily.get_absolute_url()):
        raise refusal


def spoiler_in(visitor: Visitor, game: Game) -> Spoiler | None:
    """Returns why the game's cards are still hidden from the visitor, if they are."""
    try:
        _require_no_spoiler(visitor, game)
    except Spoiler as refusal:
        return refusal
    return None


def consents(player: User | None) -> bool:
    """Returns whether a player may be watched. A guest cannot opt out."""
    return not player or player.may_be_watched


def started(games: GameQuerySet) -> GameQuerySet:
    """Leaves out the games that are counting down, for the admin and a player's own data."""
    return games.filter(started_at__lte=timezone.now())


class _Attempts:
    """Some visitors' own games in the contests of some embargoes, and whether they are over."""

    def __init__(self, visitors: Collection[Visitor], embargoes: Collection[Embargo]) -> None:
        self._open = {embargo.pk for embargo in embargoes if embargo.lifts_at > timezone.now()}
        self._entered: set[tuple[int, int | str]] = set()
        self._unfinished: dict[tuple[int, int | str], str] = {}
        theirs = Q(player__in=[visitor.user_id for visitor in visitors if visitor.user_id])
        theirs |= Q(guest_id__in=[visitor.guest_id for visitor in visitors if visitor.guest_id])
        games = Game.objects.filter(theirs, contest=True, embargo__in=self._open)
        for pk, embargo, user, guest, result in games.values_list(
            "pk", "embargo", "player", "guest_id", "result"
        ):
            self._entered.add((embargo, user or guest))
            if result is None:
                self._unfinished[embargo, user or guest] = pk

    def refusal(
        self,
        visitor: Visitor,
        embargo: Embargo,
        entry: str | None = None,
        for_outsiders: type[Spoiler] = UnderEmbargo,
    ) -> Spoiler | None:
        """Returns why the cards are hidden, if they are. `entry` is where to start an attempt."""
        key = (embargo.pk, visitor.user_id or visitor.guest_id)
        if key in self._unfinished:
            return OwnGameFirst().leading_to(Game(pk=self._unfinished[key]).get_absolute_url())
        if self.is_outsider(visitor, embargo) and not embargo.open_to_outsiders:
            return for_outsiders().leading_to(entry)
        return None

    def is_outsider(self, visitor: Visitor, embargo: Embargo) -> bool:
        key = (embargo.pk, visitor.user_id or visitor.guest_id)
        return embargo.pk in self._open and key not in self._entered


def _about_to_be_shown(visitor: Visitor, game: Game) -> Game:
    is_own = game.is_played_by(visitor)
    if not is_own and game.embargo and first_look.is_still_seating(game):
        attempts = _Attempts([visitor], [game.embargo])
        if attempts.is_outsider(visitor, game.embargo):
            raise NotStarted
    limits.spend_on_logs(visitor, game)
    if is_own and not (visitor.by_token or visitor.gets_no_body):
        first_look.note(game, visitor.queued_seconds)
    return game


def _require_watchable(visitor: Visitor, game: Game, attempts: _Attempts | None = None) -> None:
    _require_admission(visitor, game)
    _require_no_spoiler(visitor, game, attempts)
    if not consents(game.player):
        raise NotToBeWatched


def _require_admission(visitor: Visitor, game: Game) -> None:
    mode = mode_of(game)
    if not (game.public or game.is_played_by(visitor) or mode.admits(game, visitor)):
        raise mode.not_admitted


def _require_no_spoiler(visitor: Visitor, game: Game, attempts: _Attempts | None = None) -> None:
    """Lets a player see their own game from its start, and others' once their own is over."""
    # Only a contest starts in the future. Any other could seem to, by another process's clock.
    if game.contest and not game.has_move and game.ms_since_start() < 0:
        raise NotStarted
    is_attempting = game.contest and game.is_played_by(visitor)
    if visitor.by_token and is_attempting and not hasattr(game, "result"):
        raise AttemptWithToken  # a look would start its clock, and a program could solve it
    if game.embargo and not game.is_played_by(visitor):
        attempts = attempts or _Attempts([visitor], [game.embargo])
        mode = mode_of(game)
        if refusal := attempts.refusal(visitor, game.embargo, for_outsiders=mode.spoiler):
            raise refusal.leading_to(refusal.url or mode.entry_url(game))
        # Onlookers may watch the attempts, but not practice on their deal, which can have hints.
        if not game.contest and attempts.is_outsider(visitor, game.embargo):
            raise PracticeOfOpenContest
