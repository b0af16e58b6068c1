"""The keys in password reset links. Only allauth imports this, as its forms are loaded."""

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator

from accounts.access.rights import is_staff_account
from accounts.models import User


class ResetKeys(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        """Adds the account's rank, so that a link that staff made ends if it is promoted."""
        rank = "staff" * user.is_staff + "superuser" * user.is_superuser
        rank = rank or "rights" * is_staff_account(user)
        return f"{super()._make_hash_value(user, timestamp)}{rank}"
