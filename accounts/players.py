"""Finding players by name. A banned player is not found."""

from django.db.models import Case, QuerySet, When

from accounts.models import User
from accounts.refusals import NoSuchPlayer, SearchTooLong
from accounts.signing_in import scripts
from accounts.signing_in.names import LONGEST_NAME


def find_player(username: str) -> User:
    """Returns the player of that name, however it is typed, or raises `NoSuchPlayer`."""
    player = User.objects.named(username).first()
    if not (player and player.is_active):
        raise NoSuchPlayer
    return player


def search_players(text: str) -> QuerySet[User]:
    """Returns the players whose names begin with `text`, and then those whose names hold it."""
    text = "".join(scripts.normal(text).split())  # no name has a space
    if len(text) > LONGEST_NAME:
        raise SearchTooLong(most=LONGEST_NAME)
    if not (text and text.isprintable()):
        return User.objects.none()
    text = scripts.folded(text)
    later = Case(When(folded_name__startswith=text, then=0), default=1)
    found = User.objects.filter(is_active=True, folded_name__contains=text)
    return found.order_by(later, "folded_name")
