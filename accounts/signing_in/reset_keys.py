"""The keys in password reset links. Only allauth imports this, as its forms are loaded."""

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator

from accounts.models import User
from accounts.rights import is_staff_account


class ResetKeys(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        """A link that staff made for a player must not outlast that player's promotion."""
        rank = "staff" * user.is_staff + "superuser" * user.is_superuser
        rank = rank or "rights" * is_staff_account(user)
        return f"{super()._make_hash_value(user, timestamp)}{rank}"
