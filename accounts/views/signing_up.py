"""Signing up, opening an invitation, and confirming an email address."""

from contextlib import suppress
from typing import Any, cast

from allauth.account.views import ConfirmEmailView, SignupView
from django.contrib import messages
from django.db import IntegrityError
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.refusals import NotInvited
from accounts.signing_in import invitations
from core.refusals import Refusal


class SignUp(SignupView):  # type: ignore[misc]
    """allauth's page, with the reason for a visitor who may not sign up."""

    def closed(self) -> HttpResponse:
        return _not_admitted(
            self.request, invitations.why_not_admitted(self.request) or NotInvited()
        )

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except IntegrityError:  # someone took the name while the password was being hashed
            form.add_error("username", "That name is taken.")
            return cast(HttpResponse, self.form_invalid(form))
        except NotInvited as refusal:  # or the invitation ended meanwhile
            return _not_admitted(self.request, refusal)


@require_safe
@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Holds a staff invitation, and leads on to signing up.

    Opening the link uses nothing up, so a chat program's preview does no harm.
    """
    try:
        invitations.usable_staff_invitation(key)
    except Refusal as refusal:
        return _not_admitted(request, refusal)
    if request.user.is_authenticated:
        messages.info(request, "That invitation is for a new account, and you have one already.")
        return redirect("home")
    invitations.hold(request, invitations.STAFF, key)
    return redirect("account_signup")


def _not_admitted(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {"refusal": refusal, "is_by_invitation": invitations.are_required()}
    return render(request, "account/signup_closed.html", context, status=refusal.status)


class ConfirmEmail(ConfirmEmailView):  # type: ignore[misc]
    """The page of a mailed link. It works only in its own account: the address may be mistyped."""

    def logout_other_user(self, confirmation: object) -> None:
        """Signs nobody out. The page says instead that the link is another account's."""

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        with suppress(Http404):  # a second click
            if self.get_object().email_address.user_id == self.request.user.pk:
                return cast(HttpResponse, super().post(*args, **kwargs))
        return redirect(self.request.path)
