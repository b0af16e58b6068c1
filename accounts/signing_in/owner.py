"""The link that makes a new site's owner. It is printed while the site has no superuser.

Its key is in the cache, which processes share and no backup holds, so a restore cannot revive it.
"""

import secrets

from django.core.cache import cache
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts.models import User
from accounts.signing_in.refusals import HasAnOwner, NoSuchOwnerLink
from core.database import one_at_a_time

_KEY = "owners-link"


def is_wanted() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def path() -> str:
    """Returns the link's path, making a key if there is none."""
    return reverse("account_owner", args=[cache.get_or_set(_KEY, secrets.token_hex(16), None)])


def require_working(key: str) -> None:
    if not is_wanted():
        raise HasAnOwner
    if not (key and constant_time_compare(key, cache.get(_KEY, ""))):
        raise NoSuchOwnerLink


def appoint(user: User, key: str) -> None:
    """Makes an account the site's first superuser, if the key is right and nobody was quicker."""
    with one_at_a_time("the owner"):
        require_working(key)
        user.is_staff = user.is_superuser = True
        user.save(update_fields=["is_staff", "is_superuser"])
    cache.delete(_KEY)
