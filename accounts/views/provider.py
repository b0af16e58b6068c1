"""The way to an OpenID Connect provider and back. One that fails holds up nobody else."""

import threading
from collections.abc import Callable
from typing import cast

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.providers.openid_connect import views
from allauth.utils import get_request_param
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import DisallowedRedirect
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from requests import RequestException

from accounts.models import User
from accounts.signing_in import provider
from accounts.signing_in.ways import Ways, provider_name
from accounts.visitors import Visitor
from core.limits import Allowance
from core.views import post_or_redirect
from core.words import gettext_noop

VISITS = Allowance(gettext_noop("tries at signing in"), per_player=20, per_address=60)

# Fewer than the threads that one address may hold, so even its other pages do not wait.
_may_wait = threading.BoundedSemaphore(4)
# allauth indexes into whatever the provider sends.
_WRONG_ANSWERS = (AttributeError, DisallowedRedirect, LookupError, TypeError, ValueError)


@never_cache
# allauth would ask only on the way back, and let any later proof finish what a stranger began.
@reauthentication_required(  # type: ignore[untyped-decorator]
    app="allauth.socialaccount",
    enabled=lambda request: get_request_param(request, "process") == "connect",
)
def leave(request: HttpRequest, provider_id: str) -> HttpResponse:
    """Sends the browser on to the provider."""
    if request.method != "POST":
        return redirect("account_login")
    response = _asking_the_provider(views.login, request, provider_id)
    if response["Location"].startswith("/"):
        return response
    # The content security policy lets no form redirect to another site.
    page = render(request, "socialaccount/leaving.html", {"address": response["Location"]})
    page["Refresh"] = f"0; url={response['Location']}"
    return page


@never_cache
def come_back(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _asking_the_provider(views.callback, request, provider_id)


def _asking_the_provider(
    view: Callable[..., HttpResponse], request: HttpRequest, provider_id: str
) -> HttpResponse:
    """Runs one of allauth's views that wait for the provider, unless too many do already."""
    if not provider_name():
        raise Http404
    VISITS.spend(Visitor.of(request))
    if _may_wait.acquire(blocking=False):
        try:
            return view(request, provider_id)
        except (RequestException, *_WRONG_ANSWERS) as error:
            provider.log_failure(error)
        finally:
            _may_wait.release()
    return provider.turn_back(request, provider.FAILED, {"next": get_next_redirect_url(request)})


@login_required
@post_or_redirect("account_overview")
@reauthentication_required(app="allauth.socialaccount")  # type: ignore[untyped-decorator]
def disconnect(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    ways = Ways.of(user)
    if ways.provider_account:
        ways.require_a_spare()
        ways.provider_account.delete()
        get_adapter().send_notification_mail(
            "socialaccount/email/account_disconnected", user, {"provider": provider_name()}
        )
    said = _("{provider} can no longer sign you in here.")
    messages.success(request, said.format(provider=provider_name()))
    return redirect("account_overview")


@login_required
@require_safe
def reauthenticate(request: HttpRequest) -> HttpResponse:
    """Sends a player to confirm at the provider, or says that they have no way to confirm."""
    context = {
        "ways": Ways.of(cast(User, request.user)),
        "redirect_field_value": get_next_redirect_url(request) or reverse("account_overview"),
    }
    return render(request, "account/reauthenticate/provider.html", context)
