"""Requests that fail because what they were about was deleted while they ran.

A view takes no lock on what it finds, so any later query, write or template can miss it.
"""

from django.http import HttpRequest

from accounts.models import User
from accounts.refusals import AccountDeleted, NoSuchPlayer
from core.refusals import Refusal
from games.models import Game
from games.refusals import GameDeleted
from modes.clubs.models import Event
from modes.clubs.refusals import NoSuchEvent
from modes.races.models import Race
from modes.races.refusals import NoSuchRoom


def refusal_for(request: HttpRequest) -> Refusal | None:
    """Returns the refusal for a failed view whose subject, or whose visitor, has been deleted.

    Returns None if everything is still there, so that the failure is reported as a fault.
    """
    named = request.resolver_match.kwargs if request.resolver_match else {}
    if "game_id" in named and not Game.objects.filter(pk=named["game_id"]).exists():
        return GameDeleted()
    if "race_id" in named and not Race.objects.filter(pk=named["race_id"]).exists():
        return NoSuchRoom()
    if "event_id" in named and not Event.objects.filter(pk=named["event_id"]).exists():
        return NoSuchEvent()
    if "username" in named and not User.objects.filter(username__iexact=named["username"]).exists():
        return NoSuchPlayer()
    if request.user.pk and not User.objects.filter(pk=request.user.pk).exists():
        return AccountDeleted()
    return None
