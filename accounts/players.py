"""Finding players by name. A banned player is not found."""

from typing import Any, cast

from django.db.models import Case, QuerySet, When
from django.db.models.functions import Lower

from accounts.models import User
from accounts.refusals import NoSuchPlayer, SearchTooLong

LONGEST_NAME = 30


def find_player(username: str) -> User:
    """Returns the player of that name, in any case, or raises `NoSuchPlayer`."""
    if _could_be_in_a_name(username):
        for player in _active().filter(name=username.lower()):
            return cast(User, player)
    raise NoSuchPlayer


def search_players(text: str) -> QuerySet[User]:
    """Returns the players whose names begin with `text`, and then those whose names hold it."""
    text = text.strip().lower()
    if len(text) > LONGEST_NAME:
        raise SearchTooLong(most=LONGEST_NAME)
    if not text or not _could_be_in_a_name(text):
        return User.objects.none()
    later = Case(When(name__startswith=text, then=0), default=1)
    return _active().filter(name__contains=text).order_by(later, "name")


def _active() -> QuerySet[Any]:
    """Returns the players who are not banned, with `name` as their username in lower case."""
    return User.objects.alias(name=Lower("username")).filter(is_active=True)


def _could_be_in_a_name(text: str) -> bool:
    return text.isascii() and text.isprintable()
