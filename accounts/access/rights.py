"""Whose account a member of staff may act on. Only a superuser touches a staff account."""

from django.http import HttpRequest

from accounts.models import User
from accounts.refusals import AddressOfStaff, StaffAccount


def is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser


def is_staff_account(user: User) -> bool:
    """Says whether an account has any rights. A group counts: one tick would put it to use."""
    return (
        user.is_staff or user.is_superuser or user.groups.exists() or user.user_permissions.exists()
    )


def has_power_over(request: HttpRequest, user: User) -> bool:
    """Says whether the member of staff who is asking may act on that account."""
    return is_superuser(request) or not is_staff_account(user)


def require_power_over(request: HttpRequest, user: User) -> None:
    if not has_power_over(request, user):
        raise StaffAccount


def require_power_over_claims(request: HttpRequest, email: str) -> None:
    """Refuses an address that staff have entered. Confirming it takes it from other accounts."""
    claimants = User.objects.filter(emailaddress__email=email.lower())
    if not all(has_power_over(request, user) for user in claimants):
        raise AddressOfStaff
