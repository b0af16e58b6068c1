"""Making a player choose a new name. Until they do, a neutral one stands in for it."""

import secrets
from typing import Any, cast

from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache

from accounts.models import FormerName, User
from accounts.players import LONGEST_NAME
from accounts.refusals import AlreadyChoosingName
from accounts.signing_in import names
from accounts.visitors import Visitor
from core.limits import Allowance
from core.words import gettext_noop

TRIES = Allowance(gettext_noop("tries at a new name"), per_player=20, per_address=60)

# They can always manage their account and read the rules, and a running clock is not interrupted.
_NEVER_ASKED_ON = (
    *("/accounts/", "/admin/", "/about/", "/privacy/", "/terms/"),
    *("/games/", "/tables/", "/offline/"),
)


def take_name_from(user: User) -> None:
    """Replaces a player's name at once, and has them asked for a new one."""
    with transaction.atomic():
        user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
        if user.must_choose_name:
            raise AlreadyChoosingName
        FormerName.objects.update_or_create(name=user.username.lower(), defaults={"user": user})
        user.username, user.must_choose_name = _stand_in(), True
        user.save(update_fields=["username", "must_choose_name"])


def present_name(login: str) -> str:
    """Returns the name by which to sign someone in, who may know only their former one."""
    if login.isascii() and login.isprintable():
        for former in FormerName.objects.filter(name=login.lower()).select_related("user"):
            if not _is_in_use(login):  # staff may have given it to someone
                return former.user.username
    return login


class NewNameForm(forms.Form):
    username = forms.CharField(
        label="New name",
        max_length=LONGEST_NAME,
        help_text="Other players see it.",
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "off"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        if any(names.is_same_name(name, former.name) for former in self.user.former_names.all()):
            raise forms.ValidationError("That is too like the name that staff removed.")
        return str(get_adapter().clean_username(name))


@login_required
@never_cache
def choose_name(request: HttpRequest) -> HttpResponse:
    """Asks for the new name, and then leads on to the page that the player wanted."""
    user, onward = cast(User, request.user), get_next_redirect_url(request) or "home"
    if not user.must_choose_name:
        return redirect(onward)
    form = NewNameForm(user, request.POST if request.method == "POST" else None)
    if form.is_bound:
        TRIES.spend(Visitor.of(request))
    if form.is_valid():
        user.username, user.must_choose_name = form.cleaned_data["username"], False
        try:
            with transaction.atomic():
                user.save(update_fields=["username", "must_choose_name"])
        except IntegrityError:  # someone took it in this moment
            user.refresh_from_db()
            form.add_error("username", names.TAKEN)
        else:
            messages.success(request, f"Your name is now {user}.")
            return redirect(onward)
    return render(request, "account/new_name.html", {"form": form})


class NewNameMiddleware(MiddlewareMixin):
    """Middleware that leads a player who must choose a name to the form, in place of a page.

    It looks afterwards, when the page has found the user, so that it costs no query.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_visit = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        is_page = response.status_code == 200 and "text/html" in response.get("Content-Type", "")
        if not (is_visit and is_page and request.session.accessed):
            return response
        must_choose = isinstance(request.user, User) and request.user.must_choose_name
        if must_choose and not request.path.startswith(_NEVER_ASKED_ON):
            return redirect(reverse("account_new_name", query={"next": request.get_full_path()}))
        return response


def _stand_in() -> str:
    while _is_in_use(name := f"player-{secrets.randbelow(1_000_000):06}"):
        continue
    return name


def _is_in_use(name: str) -> bool:
    return User.objects.filter(username__iexact=name).exists()
