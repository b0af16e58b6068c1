"""The ties that let one person react to another's game: as rivals, club mates, or followed.

Only this module knows of the modes.
"""

from accounts.models import Follow, User
from accounts.visitors import Visitor
from games.access.listings import is_open_to_all
from games.dealing import dailies
from games.models import Game
from modes.clubs.models import Club
from modes.duels.mode import DUEL
from modes.duels.models import Duel, DuelOutcome, Side
from modes.races.mode import RACE
from modes.races.models import Race, Seat
from reactions.refusals import ReactingToStranger

Rival = Side | Seat

# Those who play the same round of an event are no rivals: a public one has thousands.
_RIVALS: dict[str, type[Rival]] = {DUEL.kind: Side, RACE.kind: Seat}


def require_tie(visitor: Visitor, game: Game) -> str:
    """Refuses a visitor who has no tie to the game, which they must be allowed to know of.

    Returns the path of a page on which its player can answer them, or "" if there is none.
    """
    for rival in rivals_in(game):
        if rival.is_held_by(visitor):
            page = Duel(pk=rival.duel_id) if isinstance(rival, Side) else Race(pk=rival.race_id)
            return page.get_absolute_url()
    # A player can hide their casual games, but not their part in a contest.
    if visitor.user_id and game.player_id and (game.contest or is_open_to_all(game)):
        theirs = Club.objects.filter(memberships__player=game.player_id)
        if club := theirs.filter(memberships__player=visitor.user_id).order_by("pk").first():
            is_listed = game.contest and game.daily_id == dailies.today()
            return f"{club.get_absolute_url()}#daily" if is_listed else ""
        if Follow.objects.filter(follower=game.player_id, followed=visitor.user_id).exists():
            return ""
    raise ReactingToStranger


def rivals_in(game: Game) -> list[Rival]:
    """Returns the people in the game's duel or race, its own player among them."""
    if game.kind not in _RIVALS:
        return []
    entered = _RIVALS[game.kind].objects.filter(entrant__contest__entrants__game=game)
    people = entered.filter(entrant__game__bot_name="").select_related("player", "entrant")
    return list(people.order_by("entrant"))


def name_of_guest(game: Game, guest_id: str) -> str:
    """Returns the name that a guest chose in the game's race, or ""."""
    seats = Seat.objects.filter(guest_id=guest_id, race__seats__entrant__game=game)
    return seats.values_list("guest_name", flat=True).first() or ""


def has_lost_duel(rival: Rival) -> bool:
    return isinstance(rival, Side) and rival.outcome == DuelOutcome.LOST


def is_by_a_program(game: Game) -> bool:
    return bool(game.bot_name or game.is_by_token or (game.player and game.player.is_demo))


def takes_reactions(player: User | None) -> bool:
    """Returns whether a player can be sent any. A guest's choice is known only to their browser."""
    return not player or (player.is_active and player.preferences.reactions)
