"""What a guest may be called in a room or at a table. It is always shown after the word "Guest"."""

import unicodedata

from django.db.models.functions import Lower
from django.http import HttpRequest

from accounts.models import User
from accounts.refusals import BadGuestName, MixedAlphabets, NameOfAnAccount
from accounts.signing_in import names

LONGEST_GUEST_NAME = 20

_SESSION_KEY = "guest_name"  # to offer it again at the next seat
_PUNCTUATION = " -_.'"


def typed_name(request: HttpRequest) -> str:
    """Returns a form's name. A guest's is kept for the form, even if it is then refused."""
    name = request.POST.get("name", "")
    if not request.user.is_authenticated:
        request.session[_SESSION_KEY] = name[: 2 * LONGEST_GUEST_NAME]
    return name


def name_field(request: HttpRequest) -> dict[str, object]:
    """Returns the context for a form's field for a guest's name."""
    return {"guest_name": request.session.get(_SESSION_KEY, ""), "longest_name": LONGEST_GUEST_NAME}


def checked_name(text: str) -> str:
    """Returns the name in its normal form, or refuses it. It is blank if none was given."""
    name = " ".join(
        unicodedata.normalize("NFKC", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split()
    )
    if not name:
        return ""
    is_plain = all(unicodedata.category(char)[0] in "LMN" or char in _PUNCTUATION for char in name)
    # One that began with a digit could pass for another seat's number.
    if not (is_plain and name[0].isalpha() and len(name) <= LONGEST_GUEST_NAME):
        raise BadGuestName(most=LONGEST_GUEST_NAME)
    scripts = {unicodedata.name(char, "").partition(" ")[0] for char in name}
    if "LATIN" in scripts and scripts & {"CYRILLIC", "GREEK"}:
        raise MixedAlphabets
    names.require_unreserved(name)
    names.require_no_listed_word(name)
    plain_forms = [form.lower() for form in (name, name.rstrip(_PUNCTUATION)) if form.isascii()]
    if User.objects.alias(name=Lower("username")).filter(name__in=plain_forms).exists():
        raise NameOfAnAccount(name=name)
    return name
