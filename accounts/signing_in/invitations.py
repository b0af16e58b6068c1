"""Who may sign up: anyone, or with FREECELL_SIGN_UP=invite only those who hold an invitation.

A visitor's session holds one invitation at a time. Staff make one kind in the admin, and any app
can register a kind of its own.
"""

from collections.abc import Callable

from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest

from accounts.models import Invitation, User
from accounts.refusals import NoLongerInvited, NoSuchInvitation, NotInvited
from accounts.signing_in import owner
from core.ids import is_id
from core.refusals import Refusal

STAFF = "staff"  # the kind that staff make
OWNER = "owner"  # the link that a new site prints
_SESSION_KEY = "invitation"


def usable_staff_invitation(key: str, *, lock: bool = False) -> Invitation:
    """Returns the staff invitation with that key, or raises why it admits nobody."""
    rows = Invitation.objects.select_for_update() if lock else Invitation.objects.all()
    invitation = rows.filter(key=key).first() if is_id(key) else None
    if not invitation:
        raise NoSuchInvitation
    if refusal := invitation.refusal:
        raise refusal
    return invitation


_checks: dict[str, Callable[[str], object]] = {
    STAFF: usable_staff_invitation,
    OWNER: owner.require_working,
}


def register(kind: str, check: Callable[[str], object]) -> None:
    """Adds a kind, in an app's `ready`. `check` raises a `Refusal` for a key that admits nobody."""
    _checks[kind] = check


def hold(request: HttpRequest, kind: str, key: str) -> None:
    """Keeps an invitation in the session, in place of any other, through signing in or up."""
    # Signing in would empty a session that is left from a banned or deleted account.
    if not request.user.is_authenticated and auth.SESSION_KEY in request.session:
        request.session.flush()
    request.session[_SESSION_KEY] = [kind, key]


def take(request: HttpRequest, kind: str) -> str | None:
    """Removes and returns the held key, if it is of that kind."""
    held_kind, key = _held(request)
    if held_kind != kind:
        return None
    del request.session[_SESSION_KEY]
    return key


def makes_the_owner(request: HttpRequest) -> bool:
    """Says whether the account that this visitor makes will own the site."""
    return _held(request)[0] == OWNER and owner.is_wanted()


def are_required() -> bool:
    return settings.FREECELL_SIGN_UP == "invite"


def why_not_admitted(request: HttpRequest) -> NotInvited | None:
    """Returns why this visitor cannot sign up just now, or None if they can."""
    if not are_required():
        return None
    kind, key = _held(request)
    if not kind:
        return NotInvited()
    try:
        _checks[kind](key)
    except Refusal as refusal:
        return NoLongerInvited(why=refusal)
    return None


def admit(request: HttpRequest, user: User) -> None:
    """Stores the new account and counts a staff invitation's use, or does neither."""
    with transaction.atomic():
        if refusal := why_not_admitted(request):
            raise refusal
        user.save()
        kind, key = _held(request)
        if kind == STAFF:
            _count_use(key)
        elif makes_the_owner(request):
            owner.appoint(user, key)
    take(request, STAFF)


def _held(request: HttpRequest) -> tuple[str, str]:
    """Returns the kind and key of the invitation in the session. With none, both are blank."""
    return tuple(request.session.get(_SESSION_KEY, ("", "")))


def _count_use(key: str) -> None:
    """Counts a use of a staff invitation. One that has ended matters only if one is required."""
    try:
        invitation = usable_staff_invitation(key, lock=True)
    except Refusal as refusal:
        if are_required():
            raise NoLongerInvited(why=refusal) from None
    else:
        invitation.times_used += 1
        invitation.save(update_fields=["times_used"])
