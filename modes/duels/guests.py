"""A guest's duels follow them into their account. They stay unrated."""

from typing import Any

from accounts.models import User
from modes.duels.models import Side


def keep_guest_sides(guest_id: str, user: User, **kwargs: Any) -> None:
    Side.objects.filter(guest_id=guest_id).update(player=user, guest_id="")
