"""Adding and removing a passkey, and confirming who one is with it."""

from typing import Any, cast

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.mfa.webauthn.views import ReauthenticateWebAuthnView, RemoveWebAuthnView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signing_in import passkeys
from accounts.signing_in.ways import Ways


@login_required
@reauthentication_required(app="allauth.mfa")  # type: ignore[untyped-decorator]
def add(request: HttpRequest) -> HttpResponse:
    """Has the browser make a passkey, stores it, and tells the player by mail."""
    passkeys.require_possible(request)
    user, has_tried = cast(User, request.user), request.method == "POST"
    if has_tried and (credential := passkeys.checked(request)):
        with transaction.atomic():
            passkeys.store(request, user, credential)
            get_adapter().send_notification_mail("mfa/email/webauthn_added", user)
        messages.success(request, _("Your passkey is ready. Use it next time that you sign in."))
        return redirect("account_overview")
    context = {"options": passkeys.begin(request, user), "has_failed": has_tried}
    return render(request, "account/passkeys/make.html", context)


class Remove(RemoveWebAuthnView):  # type: ignore[misc]
    template_name = "account/passkeys/remove.html"
    success_url = reverse_lazy("account_overview")

    def get_object(self) -> Any:
        passkey = super().get_object()
        Ways.of(self.request.user).require_a_spare()
        return passkey


class Reauthenticate(ReauthenticateWebAuthnView):  # type: ignore[misc]
    template_name = "account/reauthenticate/passkey.html"

    def form_invalid(self, form: Any) -> HttpResponse:
        """Stays on the page. allauth would lead to signing in."""
        messages.error(self.request, passkeys.NOT_RECOGNISED)
        return redirect(self.passthrough_next_url(self.request.path))
