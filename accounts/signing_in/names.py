"""What a player may be called, and the words that no name may hold."""

import re

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator

from accounts.refusals import NameReserved, WordRefused
from accounts.signing_in import spellings
from core.refusals import Refusal

DEMO_PREFIX = "demo-"
DELETED_PLAYER = "A deleted player"
BANNED_PLAYER = "A banned player"
TAKEN = "That name is taken."

# These are refused as any word of a name, as in "Admin_Bob".
_TITLES = {"admin", "administrator", "moderator", "staff", "superuser", "support", "webmaster"}
# These are refused only alone or dressed up, since Guest and Root are surnames.
_reserved = {
    *_TITLES,
    *("anonymous", "bot", "freecell", "guest", "helpdesk", "mod", "official", "root", "system"),
    "owner",
    *("bannedplayer", "deletedplayer", "abannedplayer", "adeletedplayer"),
}
_DRESSING = re.compile(r"(?:the|real|site|team|s|x|\d)*")
_LONGEST_READ = 40  # a form runs every validator, even on a name that is far too long


def reserve(*names: str) -> None:
    """Keeps names from players and guests, for an app that has players of its own."""
    _reserved.update(map(spellings.plain, names))


def require_unreserved(name: str) -> None:
    """Refuses a name that could pass for the site, its staff or one of its own players."""
    if spellings.words_in(name) & _TITLES:
        raise NameReserved
    words = filter(None, {*_reserved, spellings.plain(settings.FREECELL_NAME)})
    reserved = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
    for reading in _readings_without_number(name):
        rest, count = reserved.subn("", reading)
        if count and _DRESSING.fullmatch(rest):
            raise NameReserved


def require_no_listed_word(name: str) -> None:
    """Refuses the name of a player, guest, club or event if it holds a word that staff list."""
    words = spellings.words_in(name)
    whole = " ".join(spellings.readings(spellings.plain(name)))
    listed = apps.get_model("accounts", "RefusedWord").objects  # the models import this module
    for word, is_refused_inside in listed.values_list("word", "is_refused_inside"):
        if {word, f"{word}s"} & words or (is_refused_inside and word in whole):
            raise WordRefused


def is_same_name(one: str, other: str) -> bool:
    """Says whether two names differ only in their dressing, as "Rude" and "rud3_2" do."""
    return bool(_readings_without_number(one) & _readings_without_number(other))


def _readings_without_number(name: str) -> set[str]:
    """Returns the readings of a whole name, with and without any number at its end."""
    parts = spellings.parts_of(name)
    stem = parts[:-1] if len(parts) > 1 and parts[-1].isdigit() else parts
    return spellings.readings("".join(parts)) | spellings.readings("".join(stem))


def _validate_choice(name: str) -> None:
    """Refuses a name that is reserved, holds a listed word, or was taken from someone."""
    try:
        require_unreserved(name[:_LONGEST_READ])
        require_no_listed_word(name[:_LONGEST_READ])
    except Refusal as refusal:
        raise ValidationError(str(refusal), refusal.reason) from None
    former = apps.get_model("accounts", "FormerName").objects
    if name.isascii() and name.isprintable() and former.filter(name=name.lower()).exists():
        raise ValidationError(TAKEN, "username_taken")


# ASCII only: no two names can look alike by script, and every database folds their case alike.
validate_username = RegexValidator(
    r"^[A-Za-z0-9][A-Za-z0-9_-]{1,29}\Z",
    "Use 2 to 30 letters (A to Z), digits, hyphens and underscores, "
    "and start with a letter or digit.",
)
# For a name that a player chooses. Staff and `createsuperuser` are held only to the first.
SIGN_UP_VALIDATORS = [
    validate_username,
    RegexValidator(
        f"(?i)^{DEMO_PREFIX}",
        f"Names that start with “{DEMO_PREFIX}” are kept for the site's demonstration players.",
        inverse_match=True,
    ),
    RegexValidator(
        r"(?i)^player-\d{6}\Z", TAKEN, inverse_match=True
    ),  # stands in for a removed one
    _validate_choice,
]


def shown_name(username: str | None, is_active: bool | None) -> str:
    """Returns the name to show for an account. A ban hides it, since it may be the offence."""
    if username is None:
        return DELETED_PLAYER
    return username if is_active else BANNED_PLAYER
