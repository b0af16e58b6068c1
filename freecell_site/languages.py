"""Choosing the language of each request and socket, and the picker's form.

A player's preference comes first, then the cookie that the picker sets, then Accept-Language. The
cookie is kept equal to the preference, so sockets and early refusals need no query to know it.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.shortcuts import redirect
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from accounts.access import tokens
from accounts.models import User
from accounts.notifications.choices import change_preferences
from core.languages import ENGLISH, LANGUAGES, is_from_a_program, known, language_asked
from core.refusals import Refusal
from core.views import post_or_redirect
from freecell_site.errors import OUTAGES, early_refusal, outage_page

View = Callable[[HttpRequest], HttpResponse]

_NAMED = re.compile(r"(?:^|&)language=([\w-]+)")


def language_of(scope: Any) -> str:
    """Returns the language of a socket, or of a request that Django has not been given."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    cookies = parse_cookie(headers.get(b"cookie", ""))
    return language_asked(scope["path"], headers.get(b"accept-language", ""), cookies)


def refusal_outside_django(scope: Any, refusal: Refusal) -> HttpResponse:
    """Refuses a request that no middleware has seen, in the language that it asks for."""
    with translation.override(language := language_of(scope)):
        response = early_refusal(scope["path"], refusal)
    response["Content-Language"] = language
    return response


class BrowserLanguageMiddleware:
    """Middleware that activates the language that the request itself asks for.

    Django's LocaleMiddleware has one fallback for pages, programs and commands alike.
    """

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        fixed, accepted = _fixed_language(request), request.headers.get("Accept-Language", "")
        asked = fixed or language_asked(request.path, accepted, request.COOKIES)
        with translation.override(asked):
            response = self.get_response(request)
            response["Content-Language"] = translation.get_language()
        if not fixed:
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response


class PlayerLanguageMiddleware:
    """Middleware that puts a signed-in player's preference first, and notes what they read."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A program gets the language that it asks for, whoever it acts for.
        is_program = is_from_a_program(request.path, request.headers.get("Accept-Language", ""))
        has_token = tokens.is_offered_in(request.headers.get("Authorization", ""))
        has_no_say = is_program or has_token or _fixed_language(request)
        if has_no_say or not request.session.session_key:
            return self.get_response(request)
        try:
            preferred = _preference_of(request)
        except OUTAGES as error:
            return outage_page(request, error)
        if preferred:
            translation.activate(preferred)
        response = self.get_response(request)
        cookie = settings.LANGUAGE_COOKIE_NAME
        if (
            preferred
            and preferred != request.COOKIES.get(cookie)
            and cookie not in response.cookies
        ):
            _set_cookie(response, preferred)
        return response


@csrf_exempt  # A token would keep every page out of the cache, so the browser's word is taken.
@post_or_redirect("home")
def pick(request: HttpRequest) -> HttpResponse:
    """Stores the language that was picked, and goes back to the page that it was picked on."""
    language = request.POST.get("language")
    if language not in LANGUAGES or not _is_own_form(request):
        return redirect("home")
    if request.user.pk:
        change_preferences(request.user.pk, {"language": language})
    return set_language(request)


def keep_picked(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Makes a guest's pick the new account's preference. It receives `user_signed_up`."""
    picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if picked in LANGUAGES:
        user.chosen_preferences = change_preferences(
            user.pk, {"language": picked}
        ).chosen_preferences
    _note_what_is_read(user)


def _is_own_form(request: HttpRequest) -> bool:
    """Says whether a form is this site's. Over plain http, a browser gives only its Origin."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    own = f"{request.scheme}://{request.get_host()}"
    return request.headers.get("Origin", own) in (own, *settings.FREECELL_URLS)


def _fixed_language(request: HttpRequest) -> str | None:
    """Returns the language of an address that has only one.

    The admin is English. What is fetched with no cookies, such as the manifest, names its own.
    """
    if request.path.startswith("/admin/"):
        return ENGLISH
    # Not `request.GET`, which can raise before the request has been checked.
    named = _NAMED.search(request.META.get("QUERY_STRING", ""))
    return known(named[1]) if named else None


def _preference_of(request: HttpRequest) -> str | None:
    if not isinstance(user := request.user, User):
        return None
    preferred: str | None = user.chosen_preferences.get("language")
    if not preferred and "Accept-Language" in request.headers:
        _note_what_is_read(user)
    return preferred


def _note_what_is_read(user: User) -> None:
    """Remembers the language of a player with no preference, for their mail and pushes."""
    language = translation.get_language()
    if language != user.language and language in LANGUAGES:
        user.last_language = language
        with suppress(*OUTAGES):  # the page is still good if the database takes no writes
            User.objects.filter(pk=user.pk).update(last_language=language)


def _set_cookie(response: HttpResponse, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        httponly=settings.LANGUAGE_COOKIE_HTTPONLY,
        samesite="Lax",
    )
