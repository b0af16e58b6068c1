"""Signing other devices in and out."""

from typing import cast

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.account.utils import passthrough_next_redirect_url, perform_login
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access.rights import is_staff_account
from accounts.models import Pairing, User
from accounts.signing_in import devices, pairing
from core.links import absolute_url, is_local, qr_code
from core.refusals import Refusal
from core.views import post_or_redirect


@login_required
@post_or_redirect("account_overview")
def sign_out(request: HttpRequest) -> HttpResponse:
    """Ends one of the player's other sessions, or with "others" all of them."""
    chosen = request.POST.get("session")
    for session in devices.sessions_of(cast(User, request.user)):
        if chosen in ("others", str(session.pk)) and not session.is_current():
            session.end()
    if chosen == "others":
        messages.success(request, _("All your other devices are signed out."))
    else:
        messages.success(request, _("That device is signed out."))
    return redirect("account_overview")


@login_required
@post_or_redirect("account_offer")
@reauthentication_required(  # type: ignore[untyped-decorator]
    app="allauth.account",
    # A player may be pairing because they have forgotten their password.
    enabled=lambda request: is_staff_account(request.user),
)
def new_offer(request: HttpRequest) -> HttpResponse:
    pairing.offer(request)
    return redirect("account_offer")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def offer(request: HttpRequest) -> HttpResponse:
    """Shows the signed-in device's side of a pairing, and takes its yes or no."""
    if request.POST.get("action") == "stop":
        if pairing.offered_by(request).exclude(step=Pairing.Step.USED).delete()[0]:
            messages.info(
                request, _("That code no longer works, and nothing was signed in with it.")
            )
        return redirect("account_overview")
    if request.method == "POST":
        try:
            pairing.approve(request, request.POST.get("number", ""))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect("account_offer")
    own = pairing.offered_by(request).first()
    context: dict[str, object] = {"pairing": own}
    if own and own.step == Pairing.Step.SHOWN:
        link = absolute_url(request, reverse("account_pair", args=[own.shown_code]))
        context |= {"qr_code": qr_code(link), "is_local_link": is_local(link)}
    return render(request, "account/pairing/offer.html", context)


@require_safe
@never_cache
def type_code(request: HttpRequest) -> HttpResponse:
    """Takes a code from a device that cannot scan it."""
    if typed := request.GET.get("code"):
        try:
            found = pairing.find(request, typed)
        except Refusal as refusal:
            return _code_form(request, typed, refusal)
        path = reverse("account_pair", args=[found.shown_code])
        return redirect(passthrough_next_redirect_url(request, path, "next"))
    return _code_form(request)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def pair(request: HttpRequest, code: str) -> HttpResponse:
    """Shows the new device's side of a pairing. A POST asks, and once approved signs in."""
    if request.user.is_authenticated:
        return _code_form(request)
    if request.POST.get("action") == "stop":
        pairing.withdraw(request)
        return redirect("home")
    try:
        found = pairing.find(request, code)
        if request.method != "POST":
            return render(request, "account/pairing/ask.html", {"pairing": found})
        if found.step == Pairing.Step.APPROVED:
            pairing.use(request, found)
            return _sign_in(request, found)
        if found.step == Pairing.Step.SHOWN:
            pairing.ask(request, found)
    except Refusal as refusal:
        return _code_form(request, refusal=refusal)
    return redirect(request.get_full_path())


def _sign_in(request: HttpRequest, used: Pairing) -> HttpResponse:
    """Signs a paired device in, by way of any second step, and tells the player by mail."""
    get_adapter().send_notification_mail("account/email/paired", used.user)
    response: HttpResponse = perform_login(request, used.user, signal_kwargs={"is_paired": True})
    return response


def _code_form(
    request: HttpRequest, code: str = "", refusal: Refusal | None = None
) -> HttpResponse:
    context = {"code": code[:20], "refusal": refusal}
    status = refusal.status if refusal else 200
    return render(request, "account/pairing/code.html", context, status=status)
