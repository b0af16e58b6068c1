"""Decorators for views."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.urls import reverse

from core.links import absolute_url
from core.serving.sharing import read_once

View = Callable[..., HttpResponseBase]

_CSRF_TOKEN = re.compile(r'(?<=name="csrfmiddlewaretoken" value=")\w+')


def post_or_redirect(to: str, note: str = "") -> Callable[[View], View]:
    """For a form's target, where the back button or signing in can also lead.

    `to` gets the view's arguments, and shows `note`.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            if request.method == "POST":
                return view(request, **kwargs)
            if note:
                messages.info(request, note)
            return HttpResponseRedirect(reverse(to, kwargs=kwargs))

        return guarded

    return decorate


def same_for_strangers(view: Callable[..., HttpResponse]) -> View:
    """Renders a page once for all who have no session. Each gets it with a CSRF token of their own.

    The view may set no cookie and no header.
    """

    @wraps(view)
    def shared(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if (
            request.GET
            or request.session.session_key
            or CookieStorage.cookie_name in request.COOKIES
        ):
            return view(request, **kwargs)
        address = absolute_url(request, request.path)  # a page holds the origin for its links
        parts = read_once(address, lambda: _CSRF_TOKEN.split(view(request, **kwargs).text))
        token = get_token(request) if len(parts) > 1 else ""
        return HttpResponse(token.join(parts), headers={"Vary": "Cookie"})

    return shared
