"""Signing up in each way, opening an invitation, and confirming an email address."""

from contextlib import suppress
from typing import Any, cast

from allauth.account.adapter import get_adapter
from allauth.account.views import ConfirmEmailView, SignupView
from allauth.socialaccount import views as social
from django.contrib import messages
from django.db import IntegrityError
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.refusals import NotInvited
from accounts.signing_in import invitations, names, owner, passkeys
from accounts.signing_in.forms import PasskeySignUpForm
from core.refusals import Refusal


class _ByInvitation:
    """A base for allauth's pages, which gives the reason to a visitor who may not sign up."""

    request: HttpRequest

    def closed(self) -> HttpResponse:
        return _not_admitted(
            self.request, invitations.why_not_admitted(self.request) or NotInvited()
        )

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))  # type: ignore[misc]
        except IntegrityError:  # someone took the name while the password was being hashed
            form.add_error("username", names.TAKEN)
            return cast(HttpResponse, self.form_invalid(form))  # type: ignore[attr-defined]
        except NotInvited as refusal:  # or the invitation ended meanwhile
            return _not_admitted(self.request, refusal)


class SignUp(_ByInvitation, SignupView):  # type: ignore[misc]
    pass


class SignUpByProvider(_ByInvitation, social.SignupView):  # type: ignore[misc]
    def is_open(self) -> bool:
        """Asks what the other sign-up pages ask. The provider's adapter leaves it to this."""
        return bool(get_adapter().is_open_for_signup(self.request))

    def get_authenticated_redirect_url(self) -> str:
        return reverse("account_overview")


class SignUpByPasskey(SignUp):
    """Asks for a name, and then for a passkey. Until it has both, it stores nothing."""

    template_name = "account/passkeys/sign_up.html"

    def get_form_class(self) -> type[PasskeySignUpForm]:
        passkeys.require_possible(self.request)
        return PasskeySignUpForm

    def form_valid(self, form: Any) -> HttpResponse:
        has_tried = "credential" in self.request.POST
        if has_tried and (credential := passkeys.checked(self.request)):
            form.credential = credential
            return super().form_valid(form)
        options = passkeys.begin(self.request, User(username=form.cleaned_data["username"]))
        context = self.get_context_data(form=form, options=options, has_failed=has_tried)
        return render(self.request, "account/passkeys/make.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def owners_link(request: HttpRequest, key: str) -> HttpResponse:
    """Leads on to signing up as the site's owner. Someone who has an account can use that."""
    if isinstance(request.user, User) and request.user.is_superuser:
        return redirect("admin:index")
    owner.require_working(key)
    if not isinstance(request.user, User):
        invitations.hold(request, invitations.OWNER, key)
        return redirect(reverse("account_signup", query={"next": request.path}))
    if request.method != "POST":
        return render(request, "account/owner.html")
    owner.appoint(request.user, key)
    return redirect("admin:index")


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
        messages.info(request, _("That invitation is for a new account, and you have one already."))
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
