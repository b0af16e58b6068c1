"""What a guest may be called in a room or at a table. It is always shown after the word "Guest"."""

from django.http import HttpRequest

from accounts.models import User
from accounts.refusals import BadGuestName, LikeAnAccount, NameOfAnAccount
from accounts.signing_in import names, scripts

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
    name = " ".join(scripts.normal(text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())
    if not name:
        return ""
    # One that began with a digit could pass for another seat's number.
    is_begun = len(name) <= LONGEST_GUEST_NAME and name[0].isalpha()
    if not (is_begun and scripts.is_spelt_with(name, _PUNCTUATION)):
        raise BadGuestName(most=LONGEST_GUEST_NAME)
    scripts.require_one_script(name)
    names.require_unreserved(name)
    names.require_no_listed_word(name)
    bare = name.rstrip(_PUNCTUATION)
    if alike := set(User.objects.named_like(name, bare).values_list("folded_name", flat=True)):
        is_same = alike & {scripts.folded(name), scripts.folded(bare)}
        raise NameOfAnAccount(name=name) if is_same else LikeAnAccount()
    return name
