"""How the site changes allauth's OpenID Connect: what it keeps of a provider, and trusts."""

import hashlib
import logging
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from allauth.socialaccount.providers.base import AuthProcess
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.signing_in.adapter import note_proof
from accounts.signing_in.ways import provider_name
from core.database import release_connection

logger = logging.getLogger(__name__)

# Translators: {provider} is a service to sign in with, such as Google.
FAILED = gettext_lazy(
    "{provider} is not answering as it should. Try again later, or use another way."
)
_CANCELLED = gettext_lazy("You stopped at {provider}, so nothing has changed.")
_STALE = gettext_lazy(
    "That return from {provider} is too old, or was begun in another browser. Start again."
)
_SOMEONE_ELSE = gettext_lazy(
    "That account at {provider} is not the one that is connected to yours."
)
_HAS_ONE = gettext_lazy(
    "Your account is connected to another at {provider}. Disconnect that one first."
)


def turn_back(request: HttpRequest, sentence: str | Promise, state: Any = None) -> HttpResponse:
    """Says why the provider got the player nowhere, and leads to where they can try again."""
    messages.error(request, str(sentence).format(provider=provider_name()))
    if request.user.is_authenticated:
        return redirect("account_overview")
    onward = (state or {}).get("next")
    return redirect(reverse("account_login", query={"next": onward} if onward else None))


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_requests_session(self) -> Any:
        release_connection()  # or a slow provider would use up the pool
        return super().get_requests_session()

    def populate_user(
        self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]
    ) -> User:
        """Keeps only who the provider says this is, and an address for the form to offer.

        The issuer is part of who they are, so that a change of provider gives away no account.
        The address is confirmed here like any other: a provider's word is not taken for it.
        """
        account, claims = sociallogin.account, sociallogin.account.extra_data["id_token"]
        account.uid = hashlib.sha256(f"{claims['iss']} {claims['sub']}".encode()).hexdigest()
        account.extra_data, sociallogin.email_addresses = {}, []
        user: User = super().populate_user(request, sociallogin, {"email": data.get("email")})
        return user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Takes a mere visit to the provider as proof of who one is, and allows one connection."""
        # These hold the profile, and would wait in the session for a sign-up that may never come.
        sociallogin.token = sociallogin.state["id_token"] = None
        process, is_own = sociallogin.state.get("process"), sociallogin.user.pk == request.user.pk
        if process == AuthProcess.REDIRECT:
            if not (sociallogin.is_existing and is_own):
                raise ImmediateHttpResponse(turn_back(request, _SOMEONE_ELSE))
            note_proof(request)
        connected = SocialAccount.objects.filter(user=request.user.pk)
        if process == AuthProcess.CONNECT and not is_own and connected.exists():
            raise ImmediateHttpResponse(turn_back(request, _HAS_ONE))

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        """Leaves it to the sign-up page, which checks the invitation and can say what is wrong."""
        return True

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: SocialAccount) -> str:
        return reverse("account_overview")

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: str, exception: Any, extra_context: Any
    ) -> NoReturn:
        state = extra_context.get("state")
        if request.GET.get("error") == "access_denied":
            sentence = _CANCELLED
        elif not state:
            sentence = _STALE
        else:
            sentence = FAILED
            log_failure(exception or request.GET.get("error"))
        raise ImmediateHttpResponse(turn_back(request, sentence, state))


def log_failure(cause: object) -> None:
    logger.error("The provider failed; check the FREECELL_OIDC settings: %.300r", cause)
