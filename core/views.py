"""Decorators for views."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils.functional import Promise

View = Callable[..., HttpResponseBase]


def post_or_redirect(to: str, note: str | Promise = "") -> Callable[[View], View]:
    """Makes a form's target redirect anything but a POST to the route `to`, and show `note`.

    The back button, or signing in, can lead to such a target. `to` gets the view's arguments.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            if request.method == "POST":
                return view(request, **kwargs)
            if note:
                messages.info(request, str(note))
            return HttpResponseRedirect(reverse(to, kwargs=kwargs))

        return guarded

    return decorate
