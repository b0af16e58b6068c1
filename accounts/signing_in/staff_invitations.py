"""The invitations that staff make in the admin."""

from django.db import transaction

from accounts.models import Invitation
from accounts.refusals import NoSuchInvitation
from core.ids import is_id

KIND = "staff"


def check(key: str) -> None:
    _usable(key)


def use(key: str) -> None:
    """Call it in the transaction that makes the account."""
    with transaction.atomic():
        invitation = _usable(key, lock=True)
        invitation.times_used += 1
        invitation.save(update_fields=["times_used"])


def _usable(key: str, *, lock: bool = False) -> Invitation:
    rows = Invitation.objects.select_for_update() if lock else Invitation.objects.all()
    if not is_id(key) or not (invitation := rows.filter(key=key).first()):
        raise NoSuchInvitation
    if refusal := invitation.refusal:
        raise refusal
    return invitation
