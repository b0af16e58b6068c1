"""Who may have an account: anyone, or with FREECELL_SIGN_UP=invite only the invited."""

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from accounts.refusals import NoLongerInvited, NotInvited
from accounts.signing_in import invitations, staff_invitations
from core.refusals import Refusal


def is_by_invitation() -> bool:
    return settings.FREECELL_SIGN_UP == "invite"


def obstacle(request: HttpRequest) -> NotInvited | None:
    """Why this visitor cannot sign up just now."""
    if not is_by_invitation():
        return None
    if not (invitation := invitations.held(request)):
        return NotInvited()
    try:
        invitation.check()
    except Refusal as refusal:
        return NoLongerInvited(why=str(refusal))
    return None


def admit(request: HttpRequest, user: User) -> None:
    """Stores the new account and counts a staff invitation's use, or does neither."""
    with transaction.atomic():
        if refusal := obstacle(request):
            raise refusal
        user.save()
        _use_staff_invitation(request)
    invitations.take(request, staff_invitations.KIND)


def _use_staff_invitation(request: HttpRequest) -> None:
    invitation = invitations.held(request)
    if invitation and invitation.kind == staff_invitations.KIND:
        try:
            staff_invitations.use(invitation.key)
        except Refusal as refusal:
            if is_by_invitation():
                raise NoLongerInvited(why=str(refusal)) from None
