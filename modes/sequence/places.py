"""A player's place in the numbered deals: reading it, moving it, and starting its deal."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_noop

from accounts.visitors import Visitor
from core.database import one_at_a_time
from core.limits import Allowance
from games.dealing.creating import Started, create_game
from games.engine.deals import LAST_DEAL
from games.engine.variants import STANDARD
from games.limits import NEW_GAMES
from games.models import Game, Layout
from games.modes import CASUAL
from modes.sequence import wins
from modes.sequence.models import Place
from modes.sequence.refusals import NoDealAfter

# Translators: In "That is too many {what} in a minute." A place is the deal that one has got to.
CHANGES = Allowance(gettext_noop("changes of place"), per_player=30, per_address=120)

_OPEN_GAMES = Game.objects.filter(
    kind=CASUAL.kind, layout__variant=str(STANDARD), result=None
).order_by("-has_move", Coalesce("last_played_at", "started_at").desc())


def _with_its_deal(of_win: str, of_game: str) -> QuerySet[Place]:
    """Returns places with `is_won` and `open_game_id`, given the fields that name their owner."""
    owner, number = OuterRef(of_game), OuterRef("number")
    games = _OPEN_GAMES.filter(**{of_game: owner}, layout__number=number)
    return Place.objects.annotate(  # type: ignore[no-redef]
        is_won=Exists(wins.WINS.filter(**{of_win: owner}, deal=number)),
        open_game_id=Subquery(games.values("pk")[:1]),
    )


_OF_PLAYERS = _with_its_deal("player", "player")
_OF_GUESTS = _with_its_deal("game__guest_id", "guest_id")


def owner_of(visitor: Visitor) -> dict[str, Any]:
    """Returns the fields that pick out the visitor's place."""
    if visitor.user_id:
        return {"player_id": visitor.user_id}
    return {"player_id": None, "guest_id": visitor.guest_id}


def place_of(visitor: Visitor) -> Place:
    """Returns the visitor's place, in one query unless a win has yet to move it on.

    Moving here, and not when a game ends, holds up nobody's moves, and lets wins come in any order.
    """
    places = _OF_PLAYERS if visitor.user_id else _OF_GUESTS
    place = None if visitor.is_new else next(iter(places.filter(**owner_of(visitor))), None)
    if not place:
        return Place(is_active=False)
    if place.is_won and not place.is_repeat and place.number < LAST_DEAL:
        after = place.number + 1
        unchanged = Place.objects.filter(pk=place.pk, number=place.number, is_repeat=False)
        unchanged.update(number=wins.first_to_play(visitor, after), passed_from=after)
        return place_of(visitor)
    return place


def set_place(visitor: Visitor, number: int) -> None:
    """Puts the visitor at exactly that deal, even if it is won already or cannot be."""
    CHANGES.spend(visitor)
    is_repeat = wins.wins_of(visitor).filter(deal=number).exists()
    _store(visitor, number=number, start=number, passed_from=number, is_repeat=is_repeat)


def skip(visitor: Visitor, to: int | None = None) -> None:
    """Moves the visitor on from their deal, or as far as `to`. That is harmless a second time."""
    CHANGES.spend(visitor)
    place = place_of(visitor)
    to = to or place.number + 1
    if to > LAST_DEAL:
        raise NoDealAfter(last=LAST_DEAL)
    _reach(visitor, place, to)


def stop(visitor: Visitor) -> None:
    """Takes the next deal off the main button. The place is kept, and wins still move it on."""
    CHANGES.spend(visitor)
    _store(visitor, is_active=False)


def start(visitor: Visitor, asked: bool | int) -> Started:
    """Returns the open game of the visitor's deal, or a new one.

    A form names the deal, so that a button deals what it says. If that is the one after, the
    player has skipped to it, or has a win that is still on its way, and the place follows. Any
    other is from an old tab, and leaves the place alone.
    """
    place = place_of(visitor)
    number = place.number if asked is True else asked
    games = _OPEN_GAMES.played_by(visitor).filter(layout__number=number)
    if not games.exists():
        NEW_GAMES.spend(visitor)
    is_step = place.number < number <= wins.first_to_play(visitor, place.number + 1)
    _reach(visitor, place, number if is_step else place.number)
    layout = Layout.objects.numbered(number)
    with one_at_a_time(f"in order {visitor.user_id or visitor.guest_id}"):
        if game := games.first():
            return Started(game, is_new=False)
        return Started(create_game(visitor, CASUAL, layout))


def _reach(visitor: Visitor, place: Place, to: int) -> None:
    """Moves a place on to the first deal to play from `to`. It never goes back."""
    if to > place.number:
        number = wins.first_to_play(visitor, to)
        _store(visitor, number=number, start=to, passed_from=to, is_repeat=False)
    else:
        _store(visitor)


def _store(visitor: Visitor, **fields: Any) -> None:
    """Changes the visitor's place. Whoever does so plays in order, unless `fields` say not."""
    Place.objects.update_or_create({"is_active": True} | fields, **owner_of(visitor))
