"""What a player may be called."""

from django.core.validators import RegexValidator

DEMO_PREFIX = "demo-"
DELETED_PLAYER = "A deleted player"
BANNED_PLAYER = "A banned player"

# ASCII only: no two names can look alike by script, and every database folds their case alike.
validate_username = RegexValidator(
    r"^[A-Za-z0-9][A-Za-z0-9_-]{1,29}\Z",
    "Use 2 to 30 letters (A to Z), digits, hyphens and underscores, "
    "and start with a letter or digit.",
)
SIGN_UP_VALIDATORS = [
    validate_username,
    RegexValidator(
        f"(?i)^{DEMO_PREFIX}",
        f"Names that start with “{DEMO_PREFIX}” are kept for the site's demonstration players.",
        inverse_match=True,
    ),
]


def shown_name(username: str | None, is_active: bool | None) -> str:
    """Returns the name to show for an account. A ban hides it, since it may be the offence."""
    if username is None:
        return DELETED_PLAYER
    return username if is_active else BANNED_PLAYER
