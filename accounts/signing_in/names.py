"""What a player may be called, and the words that no name may hold."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy

from accounts.refusals import BadUsername, NameReserved, WordRefused
from accounts.signing_in import scripts, spellings
from core.refusals import Refusal

SHORTEST_NAME, LONGEST_NAME = 2, 30
DEMO_PREFIX = "demo-"
# Translators: In place of a name. Keep a space or brackets in it, which no account's name has.
DELETED_PLAYER = gettext_lazy("A deleted player")
# Translators: In place of a name. Keep a space or brackets in it, which no account's name has.
BANNED_PLAYER = gettext_lazy("A banned player")
TAKEN = gettext_lazy("That name is taken.")

# These are refused as any word of a name, as in "Admin_Bob".
_TITLES = {
    *("admin", "administrator", "moderator", "staff", "superuser", "support", "webmaster"),
    *("administrador", "administrateur", "moderador", "moderateur"),
    *("админ", "администратор", "модератор"),
}
# These are refused anywhere in one, since Japanese does not set its words apart.
_JAPANESE_TITLES = {*map(spellings.plain, ["管理者", "管理人", "運営", "スタッフ", "モデレーター"])}
# These are refused only alone or dressed up, since Guest and Root are surnames.
_reserved = {
    *_TITLES,
    *("anonymous", "bot", "freecell", "guest", "helpdesk", "mod", "official", "root", "system"),
    *(
        "owner",
        "gast",
        "invitado",
        "invite",
        *map(spellings.plain, ["ゲスト", "公式", "フリーセル"]),
    ),
    *("bannedplayer", "deletedplayer", "abannedplayer", "adeletedplayer"),
}
_DRESSING = re.compile(r"(?:the|real|site|team|s|x|\d)*")
_STAND_IN = re.compile(r"player-\d{6}")  # for a name that was removed


def reserve(*names: str) -> None:
    """Keeps names from players and guests, for an app that has players of its own."""
    _reserved.update(map(spellings.plain, names))


def require_unreserved(name: str) -> None:
    """Refuses a name that could pass for the site, its staff or one of its own players."""
    wholes = _readings_without_number(name)
    has_title = any(title in whole for title in _JAPANESE_TITLES for whole in wholes)
    if has_title or _words_in(name) & _TITLES:
        raise NameReserved
    words = filter(None, {*_reserved, spellings.plain(settings.FREECELL_NAME)})
    reserved = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
    for reading in wholes:
        rest, count = reserved.subn("", reading)
        if count and _DRESSING.fullmatch(rest):
            raise NameReserved


def require_no_listed_word(name: str) -> None:
    """Refuses the name of a player, guest, club or event if it holds a word that staff list."""
    words, whole = _words_in(name), " ".join(_readings_without_number(name))
    listed = apps.get_model("accounts", "RefusedWord").objects  # the models import this module
    for word, is_refused_inside in listed.values_list("word", "is_refused_inside"):
        for form in (
            {word} if word.isascii() else {word, spellings.plain(scripts.undisguised(word))}
        ):
            if {form, f"{form}s"} & words or (is_refused_inside and form in whole):
                raise WordRefused


def is_same_name(one: str, other: str) -> bool:
    """Says whether two names differ only in their dressing, as "Rude" and "rud3_2" do."""
    return bool(_readings_without_number(one) & _readings_without_number(other))


def _passes_for(name: str) -> set[str]:
    """Returns a name, and what it spells if its letters are taken for those that they look like."""
    usual = scripts.undisguised(name)
    return {name, usual, usual.replace("I", "l")}


def _words_in(name: str) -> set[str]:
    return set().union(*map(spellings.words_in, _passes_for(name)))


def _readings_without_number(name: str) -> set[str]:
    """Returns the readings of a whole name, with and without any number at its end."""
    found: set[str] = set()
    for parts in map(spellings.parts_of, _passes_for(name)):
        stem = parts[:-1] if len(parts) > 1 and parts[-1].isdigit() else parts
        found |= spellings.readings("".join(parts)) | spellings.readings("".join(stem))
    return found


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(str(refusal), refusal.reason) from None


def validate_username(name: str) -> None:
    """Refuses what no account may be called, even by staff."""
    name = scripts.normal(name)
    with as_form_error():
        scripts.require_visible(name)
        is_begun = SHORTEST_NAME <= len(name) <= LONGEST_NAME and name[0].isalnum()
        if not (is_begun and scripts.is_spelt_with(name, "-_")):
            raise BadUsername
        scripts.require_one_script(name)
        scripts.require_one_direction(name)


def _validate_choice(name: str) -> None:
    """Refuses a name that is reserved, holds a listed word, or was taken from someone."""
    forms = set(map(scripts.folded, _passes_for(name)))
    if any(form.startswith(DEMO_PREFIX) for form in forms):
        kept = gettext(
            "Names that start with “{prefix}” are kept for the site's demonstration players."
        )
        raise ValidationError(kept.format(prefix=DEMO_PREFIX), "invalid")
    with as_form_error():
        require_unreserved(name)
        require_no_listed_word(name)
    former = apps.get_model("accounts", "FormerName").objects
    if any(map(_STAND_IN.fullmatch, forms)) or former.filter(name__in=forms).exists():
        raise ValidationError(TAKEN, "username_taken")


# For a name that a player chooses. Staff and `createsuperuser` are held only to the first.
# allauth stops at the first that refuses.
SIGN_UP_VALIDATORS = [validate_username, _validate_choice]


def shown_name(username: str | None, is_active: bool | None) -> str:
    """Returns the name to show for an account. A ban hides it, since it may be the offence."""
    if username is None:
        return str(DELETED_PLAYER)
    return username if is_active else str(BANNED_PLAYER)
