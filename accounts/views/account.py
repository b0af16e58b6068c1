"""A signed-in player's own pages: the account with its forms, the inbox, and leaving."""

from typing import Any, cast

from allauth.account.models import EmailAddress
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import inbox
from accounts.access import tokens
from accounts.models import Token, User
from accounts.refusals import NoSuchToken
from accounts.signing_in.forms import DeleteAccountForm, PrivacyForm
from core.refusals import Refusal
from core.views import post_or_redirect

# It carries a new token's secret over the redirect. The session would put that in the database.
_SECRET_COOKIE, _SECRET_SECONDS = "new_token", 60


@login_required
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    """Shows the account page, and saves its privacy form."""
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
    """Makes a token, and leads back to the account page, which shows its secret once."""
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


@login_required
@require_safe
@never_cache
def inbox_page(request: HttpRequest) -> HttpResponse:
    """Shows a page of notices, and marks them as read."""
    user = cast(User, request.user)
    page = Paginator(inbox.notices_of(user.pk), inbox.PAGE_SIZE).get_page(request.GET.get("page"))
    if request.method == "GET":
        inbox.mark_read(user.pk, pk__in=[notice.pk for notice in page])
    return render(request, "account/inbox.html", {"page": page})


@login_required
@rate_limit(action="change_password")  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    """Asks for the password, and then deletes the account with all its games."""
    user = cast(User, request.user)
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    with transaction.atomic():
        # Locked, or a move in another tab could be stored between finding rows and deleting them.
        # Games come first, as when one ends, and again for any that started meanwhile.
        for rows in (user.games, User.objects.filter(pk=user.pk), user.games):
            list(rows.select_for_update().values("pk"))
        user.delete()
    auth.logout(request)
    messages.success(request, "Your account and all its games have been deleted.")
    return redirect("home")


def _page(request: HttpRequest, status: int = 200, **given: Any) -> HttpResponse:
    """Renders the account page, with `given` added to its context."""
    user = cast(User, request.user)
    players = User.objects.filter(is_active=True).order_by("username")
    theirs = user.tokens.all()
    secret = request.COOKIES.get(_SECRET_COOKIE, "")
    digest = tokens.digest_of(secret)
    context = {
        "form": PrivacyForm(instance=user),
        "confirmed": EmailAddress.objects.get_verified(user),
        "following": players.filter(followers__follower=user),
        "blocked": players.filter(blocked_by__blocker=user),
        "tokens": theirs,
        "new_token": next((token for token in theirs if token.digest == digest), None),
        "secret": secret,
        "most_tokens": tokens.MOST_TOKENS,
        "longest_token_name": Token.LONGEST_NAME,
    }
    response = render(request, "account/overview.html", context | given, status=status)
    if secret:
        response.delete_cookie(_SECRET_COOKIE, reverse("account_overview"))
    return response
