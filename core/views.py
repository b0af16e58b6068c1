"""Decorators for views."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse

View = Callable[..., HttpResponse]


def post_or_redirect(to: str, note: str = "") -> Callable[[View], View]:
    """For a form's target, where the back button or signing in can also lead.

    `to` gets the view's arguments, and shows `note`.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if request.method == "POST":
                return view(request, **kwargs)
            if note:
                messages.info(request, note)
            return HttpResponseRedirect(reverse(to, kwargs=kwargs))

        return guarded

    return decorate
