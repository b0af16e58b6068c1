"""The link that makes a new site's owner. It works for as long as the site has no superuser."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User
from accounts.signing_in.refusals import HasAnOwner, NoSuchOwnerLink
from core.database import one_at_a_time


def is_wanted() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def path() -> str:
    return reverse("account_owner", args=[_key()])


def require_working(key: str) -> None:
    if not constant_time_compare(key, _key()):
        raise NoSuchOwnerLink
    if not is_wanted():
        raise HasAnOwner


def appoint(user: User, key: str) -> None:
    """Makes an account the site's first superuser, if the key is right and nobody was quicker."""
    with one_at_a_time("the owner"):
        require_working(key)
        user.is_staff = user.is_superuser = True
        user.save(update_fields=["is_staff", "is_superuser"])


def _key() -> str:
    return salted_hmac("owner", "", algorithm="sha256").hexdigest()[:32]
