"""The ways in that an account has. It cannot give up its last."""

from dataclasses import dataclass

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from accounts.models import User
from accounts.signing_in.refusals import LastWayIn


def sends_mail() -> bool:
    """Says whether the site has a mail server."""
    return ".dummy." not in settings.EMAIL_BACKEND


def provider_name() -> str:
    """Returns the name of the site's OpenID Connect provider, or "" if it has none."""
    apps = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"]
    return str(apps[0]["name"]) if apps else ""


def passkeys_work(request: HttpRequest) -> bool:
    """Says whether a browser allows passkeys at this address: a name over https, or localhost."""
    host = split_domain_port(request.get_host())[0]
    is_name = host[-1].isalpha()  # an IP address ends in a digit or a bracket
    return host == "localhost" or (request.is_secure() and is_name)


@dataclass(frozen=True)
class Ways:
    has_password: bool
    passkeys: list[Authenticator]
    confirmed_address: EmailAddress | None
    provider_account: SocialAccount | None

    @classmethod
    def of(cls, user: User) -> "Ways":
        keys = Authenticator.objects.filter(user=user, type=Authenticator.Type.WEBAUTHN)
        return cls(
            has_password=user.has_usable_password(),
            passkeys=list(keys.order_by("created_at")),
            confirmed_address=EmailAddress.objects.get_verified(user),
            provider_account=SocialAccount.objects.filter(user=user).first()
            if provider_name()
            else None,
        )

    @property
    def count(self) -> int:
        gets_codes = bool(self.confirmed_address) and sends_mail()
        return self.has_password + len(self.passkeys) + gets_codes + bool(self.provider_account)

    def require_a_spare(self) -> None:
        """Refuses to remove a way in, if it is the only one."""
        if self.count < 2:
            raise LastWayIn().leading_to(reverse("account_overview") + "#signing-in")
