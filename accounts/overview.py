"""The account page, and its forms."""

from typing import Any, cast

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import tokens
from accounts.models import Token, User
from accounts.refusals import NoSuchToken
from accounts.signing_in.forms import PrivacyForm
from core.refusals import Refusal
from core.views import post_or_redirect

# It carries a new token's secret over the redirect. The session would put that in the database.
_SECRET_COOKIE, _SECRET_SECONDS = "new_token", 60


@login_required
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = PrivacyForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        user.save(update_fields=form.fields)
        messages.success(request, "Saved.")
        return redirect("account_overview")
    return _page(request, form=form)


@login_required
@never_cache
@post_or_redirect("account_overview")
def make_token(request: HttpRequest) -> HttpResponse:
    name = request.POST.get("name", "")
    try:
        _, secret = tokens.make_on_request(request, name)
    except Refusal as refusal:
        return _page(request, refusal.status, token_refusal=refusal, token_name=name)
    response = redirect(reverse("account_overview", fragment="tokens"))
    response.set_cookie(
        _SECRET_COOKIE,
        secret,
        _SECRET_SECONDS,
        path=reverse("account_overview"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


@login_required
@post_or_redirect("account_overview")
def revoke_token(request: HttpRequest) -> HttpResponse:
    try:
        token = tokens.revoke(cast(User, request.user), request.POST.get("token", ""))
    except NoSuchToken as refusal:
        messages.info(request, str(refusal))
    else:
        messages.success(request, f"The token “{token.name}” is revoked.")
    return redirect("account_overview")


def _page(request: HttpRequest, status: int = 200, **given: Any) -> HttpResponse:
    user, secret = cast(User, request.user), request.COOKIES.get(_SECRET_COOKIE, "")
    players, theirs = User.objects.filter(is_active=True).order_by("username"), user.tokens.all()
    digest = tokens.digest_of(secret)
    context = {
        "form": PrivacyForm(instance=user),
        "confirmed": EmailAddress.objects.get_verified(user),
        "following": players.filter(followers__follower=user),
        "blocked": players.filter(blocked_by__blocker=user),
        "tokens": theirs,
        "new_token": next((it for it in theirs if it.digest == digest), None),
        "secret": secret,
        "most_tokens": tokens.MOST_TOKENS,
        "longest_token_name": Token.LONGEST_NAME,
    }
    response = render(request, "account/overview.html", context | given, status=status)
    if secret:
        response.delete_cookie(_SECRET_COOKIE, reverse("account_overview"))
    return response
