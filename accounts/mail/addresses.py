"""Email addresses. Only a confirmed one gets reset links, or is kept from other accounts."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.db import transaction

from accounts.models import User


def confirmed_by(email: str) -> User | None:
    """Returns the player who has confirmed this address, if any has."""
    owners = User.objects.filter(emailaddress__email=email.lower(), emailaddress__verified=True)
    return owners.first()


def replace(user: User, email: str) -> None:
    """Gives a player one confirmed address, for which staff vouch. An empty one removes all."""
    with transaction.atomic():
        former = list(EmailAddress.objects.filter(user=user).exclude(email=email.lower()))
        EmailAddress.objects.filter(user=user).delete()
        for address in former:  # only now, since deleting an address drops the mail to it
            tell_of_removal(user, address)
        User.objects.filter(pk=user.pk).update(email=email)
        if email:
            address = EmailAddress.objects.create(
                user=user, email=email.lower(), verified=True, primary=True
            )
            drop_other_claims(address)


def drop_other_claims(email_address: EmailAddress, **kwargs: Any) -> None:
    """Removes a newly confirmed address from the accounts that had only typed it."""
    claims = EmailAddress.objects.filter(email=email_address.email, verified=False)
    for claim in claims.exclude(user=email_address.user_id).select_related("user"):
        claim.remove()


def tell_of_removal(user: User, email_address: EmailAddress, **kwargs: Any) -> None:
    """Tells a confirmed address that it was removed. allauth tells only one that is left."""
    if email_address.verified:
        email = email_address.email
        get_adapter().send_notification_mail(
            "account/email/email_deleted", user, {"deleted_email": email}, email
        )
