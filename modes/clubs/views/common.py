"""What the pages of clubs and of events share."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.views.decorators.cache import never_cache

from core.views import View
from modes.clubs.refusals import NoSuchClub, NoSuchEvent, UnknownAction


def private_page(view: View) -> View:
    """Makes a view uncached, and offers a way to sign in when it finds no such club or event."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except (NoSuchClub, NoSuchEvent) as refusal:
            sign_in = reverse("account_login", query={"next": request.path})
            raise refusal.leading_to(None if request.user.pk else sign_in) from None

    return guarded


def number_in(request: HttpRequest, field: str) -> int:
    """Returns a posted field as a number, or refuses it."""
    text = request.POST.get(field, "")
    if not (text.isdecimal() and len(text) < 18):
        raise UnknownAction
    return int(text)
