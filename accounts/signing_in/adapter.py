"""How the site changes allauth: who may sign up, what proves who they are, and what is mailed."""

import time
from typing import Any
from urllib.parse import urlsplit

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.mail import addresses, outbox
from accounts.models import User
from accounts.signing_in import invitations, names, scripts
from accounts.signing_in.ways import Ways, passkeys_work, provider_name, sends_mail
from core.links import absolute_url

SIGNED_IN_AT = "signed_in_at"  # in the session


def note_proof(request: HttpRequest) -> None:
    """Notes that the player has just shown who they are."""
    request.session[SIGNED_IN_AT] = time.time()


def _in_preferred_language(user: User | None) -> translation.override:
    """Switches to the language that a player has chosen, if they have chosen one."""
    preferred = user.chosen_preferences.get("language") if user else None
    return translation.override(preferred or translation.get_language())


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "too_many_login_attempts": gettext_lazy(
            "That is too many tries. Wait 5 minutes, and start again."
        ),
        "incorrect_code": gettext_lazy("That is not the code. Use the one in the latest email."),
        "username_password_mismatch": gettext_lazy("That name and password do not match."),
        "email_password_mismatch": gettext_lazy("That address and password do not match."),
        "username_taken": names.TAKEN,
        "email_taken": gettext_lazy("Another account has confirmed that address."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not invitations.why_not_admitted(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        """Returns a new name in its normal form. allauth's own search knows only ASCII's cases."""
        name: str = super().clean_username(scripts.normal(username), shallow=True)
        if not shallow:
            User(username=name).require_own_name()
        return name

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """Stores a new account. The password is hashed first: that is slow for a transaction."""
        super().save_user(request, user, form, commit=False)
        if commit:
            invitations.admit(request, user)
        return user

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        # To pair a device shows only that one has held another that was signed in.
        if not (kwargs["signal_kwargs"] or {}).get("is_paired"):
            note_proof(request)
        with _in_preferred_language(user):  # as the page that shows its message will be
            response: HttpResponse = super().post_login(request, user, **kwargs)
        return response

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """Spares someone who has only just signed in or up from confirming who they are."""
        seconds_ago = time.time() - self.request.session.get(SIGNED_IN_AT, 0)
        is_recent = 0 <= seconds_ago < app_settings.REAUTHENTICATION_TIMEOUT
        return not is_recent and super().is_reauthentication_required(app=app, **kwargs)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        """Lists the ways to confirm who one is that work here. The first is asked for."""
        if not user.is_authenticated:
            return []
        stock = {method["id"]: method for method in super().get_reauthentication_methods(user)}
        methods = [
            {**stock[key], "description": description}
            for key, description, works in [
                ("mfa_reauthenticate:webauthn", _("Use a passkey"), passkeys_work(self.request)),
                ("reauthenticate", _("Use my password"), True),
                ("reauthenticate_by_code", _("Email me a code"), sends_mail()),
                ("mfa_reauthenticate", _("Use my authenticator app"), True),
            ]
            if key in stock and works
        ]
        if Ways.of(user).provider_account or not methods:  # its page says what else to do
            url = reverse("account_reauthenticate_by_provider")
            # Translators: {provider} is a service to sign in with, such as Google.
            description = _("Use {provider}").format(provider=provider_name())
            methods.append({"id": "provider", "url": url, "description": description})
        return methods

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Writes in the recipient's chosen language, since a stranger may have asked for this."""
        with _in_preferred_language(context.get("user") or addresses.confirmed_by(email)):
            super().send_mail(template_prefix, email, context)

    def send_notification_mail(
        self, template_prefix: str, user: User, context: Any = None, email: str | None = None
    ) -> None:
        """Writes to `email` or to the confirmed address. Any other may be a stranger's."""
        if not email and (confirmed := EmailAddress.objects.get_verified(user)):
            email = confirmed.email
        if email:
            context = {"user": user, "username": user.username, **(context or {})}
            with translation.override(user.language):  # the request may be staff's
                super().send_notification_mail(template_prefix, user, context, email)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        url = super().get_email_confirmation_url(request, emailconfirmation)
        return absolute_url(request, urlsplit(url).path)

    def get_reset_password_from_key_url(self, key: str) -> str:
        url = super().get_reset_password_from_key_url(key)
        return absolute_url(self.request, urlsplit(url).path)

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        """Allows it, unless the codes that it gets are the account's only way in."""
        gets_codes = email_address.verified and sends_mail()
        return not gets_codes or Ways.of(email_address.user).count > 1

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """Sends a confirmation link, one in 3 minutes, and tells the player what happened.

        A mail that failed does not count against the wait.
        """
        email = emailconfirmation.email_address.email
        if not sends_mail():
            said = _("This site sends no mail, so {email} cannot be confirmed.")
            messages.info(request, said.format(email=email))
            return
        is_time = ratelimit.consume(request, action="confirmation_mail", key=email)
        if not (is_time or outbox.failed_mail_to(email)):
            said = _(
                "No link was sent, since {email} had one less than 3 minutes ago. "
                "You can ask again from your account's email page."
            )
            messages.warning(request, said.format(email=email))
            return
        super().send_confirmation_mail(request, emailconfirmation, signup)
        said = _(
            "A link to confirm {email} is being sent. If that fails, your email page will say."
        )
        messages.info(request, said.format(email=email))


class SecondStepAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": gettext_lazy("That code is wrong, or has been used. Try another."),
    }

    def is_mfa_enabled(self, user: User, types: list[str] | None = None) -> bool:
        """Says whether the account has passkeys, if that is asked, or else whether it has an app.

        allauth would demand a passkey after every password, even on a device that has none.
        """
        if types != [Authenticator.Type.WEBAUTHN]:
            types = [Authenticator.Type.TOTP]
        return bool(super().is_mfa_enabled(user, types))

    def get_totp_label(self, user: User) -> str:
        return user.username

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": settings.FREECELL_NAME}

    def get_public_key_credential_user_entity(self, user: User) -> dict[str, object]:
        name = user.username
        return {"id": user.passkey_handle.handle.encode(), "name": name, "display_name": name}
