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
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django.views.decorators.cache import never_cache

from accounts.models import FormerName, User
from accounts.refusals import AlreadyChoosingName
from accounts.signing_in import names, scripts
from accounts.visitors import Visitor
from core.limits import Allowance

# Translators: As in "That is too many tries at a new name in a minute."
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
        FormerName.objects.update_or_create(
            name=scripts.folded(user.username), defaults={"user": user}
        )
        user.username, user.must_choose_name = _stand_in(), True
        user.save(update_fields=["username", "must_choose_name"])


def present_name(login: str) -> str:
    """Returns the stored name by which to sign someone in, however they typed it.

    They may know only their former one, unless staff have given that to someone.
    """
    if "@" in login or not login.isprintable():
        return login
    formerly = User.objects.filter(former_names__name=scripts.folded(login))
    user = User.objects.named(login).first() or formerly.first()
    return user.username if user else login


class NewNameForm(forms.Form):
    username = forms.CharField(
        label=gettext_lazy("New name"),
        max_length=names.LONGEST_NAME,
        help_text=gettext_lazy("Other players see it."),
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "off"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        if any(names.is_same_name(name, former.name) for former in self.user.former_names.all()):
            raise forms.ValidationError(_("That is too like the name that staff removed."))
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
            messages.success(request, _("Your name is now {name}.").format(name=user))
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
    while User.objects.named_like(name := f"player-{secrets.randbelow(1_000_000):06}").exists():
        continue
    return name
