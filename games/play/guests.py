"""A guest's games follow them into their account."""

from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest

from accounts.models import User
from accounts.visitors import GUEST_SESSION_KEY
from games.models import Game, Result

# Sent with `guest_id` and `user`, for other apps that keep something of a guest's.
guest_signed_in = Signal()


def keep_guest_games(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Gives a guest's games to their account. They stay unranked, as they were started."""
    if guest_id := request.session.pop(GUEST_SESSION_KEY, ""):
        with transaction.atomic():
            games = Game.objects.filter(guest_id=guest_id)
            # A key is its client's choice, so the account may have used the same one.
            taken = Game.objects.filter(player=user).exclude(offline_key="").values("offline_key")
            games.filter(offline_key__in=taken).update(offline_key="")
            Result.objects.filter(game__in=games).update(player=user)
            games.update(player=user, guest_id="")
            guest_signed_in.send(sender=User, guest_id=guest_id, user=user)
