import allauth.account.admin  # noqa: F401  (registers the page that is replaced below)
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.http import HttpRequest

from accounts.access import rights
from accounts.mail import addresses
from accounts.refusals import AlreadyConfirmed
from core.admin import ReadOnlyAdmin, with_a_reason


def _confirm(request: HttpRequest, address: EmailAddress, reason: str) -> None:
    """Confirms an address on the word of staff."""
    rights.require_power_over(request, address.user)
    rights.require_power_over_claims(request, address.email)
    if addresses.confirmed_by(address.email):
        raise AlreadyConfirmed
    addresses.replace(address.user, address.email)


admin.site.unregister(EmailAddress)


@admin.register(EmailAddress)
class AddressAdmin(ReadOnlyAdmin):
    """The list of email addresses. allauth's own could leave two in force, and logs no action."""

    list_display = ["email", "user", "verified"]
    list_filter = ["verified"]
    search_fields = ["email", "user__username"]
    actions = [
        with_a_reason(
            "make_verified", "Confirm the chosen addresses", "Confirmed", _confirm, "confirm"
        )
    ]

    def has_confirm_permission(self, request: HttpRequest) -> bool:
        """Asks for the permission to reset too, since a confirmed address gets reset links."""
        return request.user.has_perms(["account.change_emailaddress", "accounts.reset_user"])
