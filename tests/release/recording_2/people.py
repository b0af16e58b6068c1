"""Scenes of accounts: staff, addresses, mail, tokens, invitations, follows and blocks."""

import datetime as dt
from unittest.mock import patch

from allauth.account.models import EmailConfirmation
from django.contrib.auth.models import Group, Permission
from django.test import override_settings
from django.utils import timezone

from accounts import outbox
from accounts.models import Invitation
from staff import days
from staff.reporting import Reporter
from tests.release.questions import PASSWORD, client_with

EVERY_PREFERENCE_CHANGED = {
    **dict.fromkeys(["autoplay", "ask_before_hint"], False),
    **dict.fromkeys(["autoplay_all", "one_tap", "mark_next", "hide_clock", "hide_scores"], True),
    **dict.fromkeys(["left_handed", "four_colour", "sound", "cells_at_bottom"], True),
    "theme": "dark",
    "speed": "fast",
    "felt": "wine",
    "card_back": "black",
    "variant": "8x2",
}


def sign_up(stage):
    for name in ("ada", "cat", "eve"):
        user = stage.join(name, email=f"{name}@example.org")
        user.emailaddress_set.create(email=user.email, verified=True, primary=True)
    for name in ("ben", "rude", "banned", "leaver"):
        stage.join(name)
    stage.join("shy", may_be_watched=False, shows_casual_games=False)
    stage.join("root", is_staff=True, is_superuser=True)
    over_users = Permission.objects.filter(codename__in=["change_user", "view_user"])
    stage.join("keeper", is_staff=True).user_permissions.set(over_users)
    group = stage.join("helper", is_staff=True).groups.create(name="Helpers")
    group.permissions.set([*over_users, Permission.objects.get(codename="view_flag")])
    Group.objects.create(name="Nobody yet")

    ada = stage.clients["ada"]
    ada.patch("/api/v1/me/preferences", EVERY_PREFERENCE_CHANGED, content_type="application/json")
    ada.put("/api/v1/me/blocks/rude")
    stage.submit("ada", "/players/ben/follow/", follow="yes")
    stage.submit("cat", "/players/ben/follow/", follow="yes")
    stage.post("ben", "me/inbox/read")
    stage.submit("ben", "/players/ada/follow/", follow="yes")
    stage.names["tokens"] = {
        name: stage.post("ada", "me/tokens", name=name)["token"] for name in ("My bot", "Spare")
    }


def invite(stage):
    """One invitation is in each state, and a visitor has opened the one that still works."""
    made = {
        "open": Invitation.objects.create(note="For the cousins", uses=3, times_used=1),
        "used up": Invitation.objects.create(),
        "expired": Invitation.objects.create(expires_at=timezone.now() - dt.timedelta(hours=1)),
        "withdrawn": Invitation.objects.create(is_withdrawn=True),
    }
    stage.names["invitations"] = {state: it.path for state, it in made.items()}
    with override_settings(FREECELL_SIGN_UP="invite"):
        for name, state in [("newcomer", "used up"), ("invited", "open")]:
            stage.clients[name] = client_with("")
            stage.clients[name].get(made[state].path)
        stage.submit("newcomer", "/accounts/signup/", username="newcomer", password1=PASSWORD)


@override_settings(EMAIL_BACKEND="accounts.outbox.OutboxBackend")
def queue_mail(stage):
    """A confirmation has failed once, and a reset link has not been tried."""
    stage.clients["ben"].post("/accounts/reauthenticate/", {"password": PASSWORD})
    stage.submit("ben", "/accounts/email/", action_add="", email="ben@example.org")
    with patch("smtplib.SMTP", side_effect=ConnectionRefusedError("No mail server")):
        outbox.send_due()
    stage.submit("nobody", "/accounts/password/reset/", email="cat@example.org")
    # The site signs its links, and stores none. allauth's table is there all the same.
    EmailConfirmation.create(stage.users["ben"].emailaddress_set.get())


def report_to_staff():
    days.count_due()
    Reporter("example:8001").report()
