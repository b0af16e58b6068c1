"""The page for programmers, on which a player makes and revokes tokens."""

from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import tokens
from accounts.models import Token, User
from accounts.refusals import NoSuchToken
from core.refusals import Refusal
from core.views import post_or_redirect

# It carries a new token's secret over the redirect. The session would put that in the database.
_SECRET_COOKIE, _SECRET_SECONDS = "new_token", 60


@login_required
@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    return _page(request)


@login_required
@never_cache
@post_or_redirect("account_tokens")
def make(request: HttpRequest) -> HttpResponse:
    """Makes a token, and leads back to the page, which shows its secret once."""
    name = request.POST.get("name", "")
    try:
        secret = tokens.make_on_request(request, name)[1]
    except Refusal as refusal:
        return _page(request, refusal.status, refusal=refusal, name=name)
    response = redirect("account_tokens")
    response.set_cookie(
        _SECRET_COOKIE,
        secret,
        _SECRET_SECONDS,
        path=reverse("account_tokens"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


@login_required
@post_or_redirect("account_tokens")
def revoke(request: HttpRequest) -> HttpResponse:
    try:
        token = tokens.revoke(cast(User, request.user), request.POST.get("token", ""))
    except NoSuchToken as refusal:
        messages.info(request, str(refusal))
    else:
        messages.success(request, _("The token “{name}” is revoked.").format(name=token.name))
    return redirect("account_tokens")


def _page(request: HttpRequest, status: int = 200, **given: Any) -> HttpResponse:
    """Renders the page, with `given` added to its context."""
    theirs = cast(User, request.user).tokens.all()
    secret = request.COOKIES.get(_SECRET_COOKIE, "")
    digest = tokens.digest_of(secret)
    context = {
        "tokens": theirs,
        "new_token": next((token for token in theirs if token.digest == digest), None),
        "secret": secret,
        "most_tokens": tokens.MOST_TOKENS,
        "longest_name": Token.LONGEST_NAME,
    }
    response = render(request, "account/tokens.html", context | given, status=status)
    if secret:
        response.delete_cookie(_SECRET_COOKIE, reverse("account_tokens"))
    return response
