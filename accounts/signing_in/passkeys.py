"""Passkeys. allauth makes and checks them, and this lets one be an account's only way in.

allauth's own sign-up by passkey needs mail, and leaves an account with no way in if the player
closes the device's prompt. Here the account is stored only with its passkey.
"""

import secrets
from typing import Any

from allauth.mfa.webauthn.forms import LoginWebAuthnForm, SignupWebAuthnForm
from allauth.mfa.webauthn.internal import auth
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy
from fido2.utils import websafe_decode

from accounts.models import PasskeyHandle, User
from accounts.signing_in import devices
from accounts.signing_in.refusals import NoPasskeysHere, TooManyPasskeys
from accounts.signing_in.ways import Ways, passkeys_work

MOST_PASSKEYS = 20
NOT_RECOGNISED = gettext_lazy(
    "That passkey did not work. It may have been removed, or be another account's."
)

_HANDLE = "passkey_handle"  # in the session, while a passkey is being made


def require_possible(request: HttpRequest) -> None:
    """Refuses to make a passkey at this address, or one too many."""
    if not passkeys_work(request):
        raise NoPasskeysHere
    if isinstance(request.user, User) and len(Ways.of(request.user).passkeys) >= MOST_PASSKEYS:
        raise TooManyPasskeys(most=MOST_PASSKEYS)


def begin(request: HttpRequest, user: User) -> dict[str, Any]:
    """Returns what a browser needs to make a passkey. The account need not be stored yet."""
    if not hasattr(user, "passkey_handle"):
        user.passkey_handle = PasskeyHandle(handle=secrets.token_hex(16))
    request.session[_HANDLE] = user.passkey_handle.handle
    options: dict[str, Any] = auth.begin_registration(user, passwordless=True)
    return options


def checked(request: HttpRequest) -> dict[str, Any] | None:
    """Returns the passkey that was posted, if it answers this session's last `begin`."""
    form = SignupWebAuthnForm(request.POST, user=User())
    return (
        form.cleaned_data["credential"] if _HANDLE in request.session and form.is_valid() else None
    )


def store(request: HttpRequest, user: User, credential: dict[str, Any]) -> None:
    """Adds a `checked` passkey to an account, named for the device that made it."""
    PasskeyHandle.objects.get_or_create(
        user=user, defaults={"handle": request.session.pop(_HANDLE)}
    )
    auth.WebAuthn.add(user, devices.name_of(request), credential)


class SignInForm(LoginWebAuthnForm):  # type: ignore[misc]
    def clean_credential(self) -> Any:
        """Finds the account by its handle, and leaves the passkey for allauth to check."""
        try:
            handle = websafe_decode(self.cleaned_data["credential"]["response"]["userHandle"])
            self.user = User.objects.get(passkey_handle=bytes.fromhex(handle.decode()).hex())
            return super().clean_credential()
        except (LookupError, TypeError, ValueError, User.DoesNotExist, forms.ValidationError):
            raise forms.ValidationError(NOT_RECOGNISED) from None
