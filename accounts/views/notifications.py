"""The forms that choose notifications: the account page's, and the link in each mail."""

from typing import cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.notifications import choices, mail
from accounts.refusals import NoSuchHour
from core.views import post_or_redirect


class NotificationsForm(forms.Form):
    remind = forms.BooleanField(required=False)
    hour = forms.IntegerField(min_value=0, max_value=23)
    time_zone = forms.CharField(required=False, empty_value=None)
    notify_challenges = forms.BooleanField(required=False)
    notify_events = forms.BooleanField(required=False)
    notify_by_mail = forms.BooleanField(required=False)
    here = forms.BooleanField(required=False)
    elsewhere = forms.BooleanField(required=False)
    restart = forms.BooleanField(required=False)


@login_required
@post_or_redirect("account_overview")
def save(request: HttpRequest) -> HttpResponse:
    """Stores the account page's choices. Its script has subscribed this device, if that is one."""
    user, form = cast(User, request.user), NotificationsForm(request.POST)
    if not form.is_valid():
        raise NoSuchHour
    given = form.cleaned_data
    names = ("time_zone", "notify_challenges", "notify_events", "notify_by_mail")
    changes = {name: given[name] for name in names}
    changes["remind_at"] = given["hour"] if given["remind"] else None
    could_be_reached = choices.reach_of(request, user).is_any
    user = choices.change_preferences(user.pk, changes, restart=given["restart"])
    this_session = {"session_key": request.session.session_key}
    if not given["here"]:
        user.push_subscriptions.filter(**this_session).delete()
    if not given["elsewhere"]:
        user.push_subscriptions.exclude(**this_session).delete()
    if could_be_reached and not choices.reach_of(request, user).is_any:  # which is a refusal
        choices.change_preferences(user.pk, {"offer_notifications": False})
    return redirect(reverse("account_overview", query={"saved": 1}, fragment="notifications"))


@csrf_exempt  # a mail program posts here by itself, and the signed key is the whole proof
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """Stops a player's notifications by mail. A GET only asks, since scanners open every link."""
    user = mail.owner_of(key)
    if user and request.method == "POST":
        changes = {"notify_by_mail": False, "offer_notifications": False}
        user = choices.change_preferences(user.pk, changes)
    is_subscribed = user and user.preferences.notify_by_mail
    return render(request, "account/unsubscribe.html", {"is_subscribed": is_subscribed})
