"""What happens to a place when a game ends, a guest signs in, or a guest never plays."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from accounts.visitors import Visitor
from games.engine.deals import FIRST_DEAL
from games.engine.variants import STANDARD
from games.models import Game
from games.play.cleaning import NEVER_PLAYED_FOR
from games.play.endings import Ending
from modes.sequence.models import Place
from modes.sequence.places import owner_of


def follow_ending(ending: Ending, **kwargs: Any) -> None:
    """Frees a place to move on after a win, or takes it back to a win that was voided.

    It is one write, however many wins there are. Winning deal 1 begins playing in order.
    """
    result, deal = ending.result, ending.result.deal
    winner = Visitor(result.player_id, ending.game.guest_id)
    is_standard = result.variant == str(STANDARD)
    if not (result.is_won and deal and is_standard) or result.imported or winner.is_new:
        return
    place = Place.objects.filter(**owner_of(winner))
    if result.voided:
        behind = place.filter(start__lte=deal, number__gt=deal)
        behind.update(number=deal, passed_from=deal, is_repeat=False)
    elif not place.filter(number=deal).update(is_repeat=False) and deal == FIRST_DEAL:
        Place.objects.bulk_create([Place(**owner_of(winner))], ignore_conflicts=True)


def keep_guest_place(guest_id: str, user: User, **kwargs: Any) -> None:
    """Gives a guest's place to their account, unless that has one, which may be of many years."""
    guests = Place.objects.filter(player=None, guest_id=guest_id)
    if Place.objects.filter(player=user).exists():
        guests.delete()
    else:
        guests.update(player=user, guest_id="")


def remove_unused() -> None:
    """Deletes the places of guests who have made no move, when their unplayed games go."""
    played = Game.objects.filter(guest_id=OuterRef("guest_id"), has_move=True)
    old = timezone.now() - NEVER_PLAYED_FOR
    Place.objects.filter(~Exists(played), player=None, changed_at__lt=old).delete()
