"""Decorators for views."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

View = Callable[..., HttpResponse]


def post_or_redirect(to: str) -> Callable[[View], View]:
    """For a form's target, where the back button can also lead. `to` gets the view's arguments."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            return view(request, **kwargs) if request.method == "POST" else redirect(to, **kwargs)

        return guarded

    return decorate
