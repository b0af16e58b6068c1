"""Codes that are mailed, to sign in or to confirm who one is. The pages are allauth's."""

from allauth.account import views
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext_lazy

from accounts.signing_in.refusals import NoMailForCodes
from accounts.signing_in.ways import sends_mail
from core.views import View

_EXPIRED = gettext_lazy("That code has expired, or has been used. Ask for a new one.")
_OUT_OF_TRIES = gettext_lazy("That was the last try for that code. Ask for a new one.")


def ask(request: HttpRequest) -> HttpResponse:
    if not sends_mail():
        raise NoMailForCodes().leading_to(reverse("account_login"))
    response: HttpResponse = views.request_login_code(request)
    return response


def _explaining(view: View, back_to: str) -> View:
    """Makes a view say why it turns a code away to the route `back_to`. allauth is silent."""

    def explained(request: HttpRequest) -> HttpResponseBase:
        response = view(request)
        is_turned_away = response.get("Location", "").partition("?")[0] == reverse(back_to)
        if request.method == "POST" and is_turned_away:
            # After the last try allauth says to wait, though there is no need to. Reading drops it.
            was_last_try = list(messages.get_messages(request))
            messages.error(request, _OUT_OF_TRIES if was_last_try else _EXPIRED)
        return response

    return explained


sign_in = _explaining(views.confirm_login_code, "account_request_login_code")
reauthenticate = _explaining(
    views.confirm_reauthentication_code, "account_request_reauthentication_code"
)
