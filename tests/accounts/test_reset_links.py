import datetime as dt
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import User
from tests.accounts.visits import PASSWORD, sign_in, who
from tests.factories import admin_action, make_user


@pytest.fixture
def helper(db):
    helper = make_user("helper", is_staff=True)
    helper.user_permissions.add(Permission.objects.get(codename="reset_user"))
    return helper


def ask(staff, player):
    page = admin_action(staff, "accounts/user", "reset_link", player)
    found = re.search(r"http://testserver(/accounts/password/reset/key/[^/]+/)", page.text)
    return found and found[1], page


def is_dead(link):
    return "has been used, or has expired" in Client().get(link, follow=True).text


def test_a_link_resets_an_account_with_no_address_once_and_is_not_logged(helper, ada, client):
    link, page = ask(helper, ada)
    assert (ada.email, "no-store" in page["Cache-Control"]) == ("", True)
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert is_dead(link)
    sign_in(client, "ada")
    assert who(client) == "ada"
    entry = LogEntry.objects.values_list("user", "object_repr", "change_message").get()
    assert entry == (helper.pk, "ada", "Made a password reset link.")


def test_it_expires(helper, ada, time_machine):
    link, _ = ask(helper, ada)
    assert not is_dead(link)
    time_machine.move_to(dt.datetime.now(dt.UTC) + dt.timedelta(days=3, minutes=1))
    assert is_dead(link)


@pytest.mark.parametrize("rank", ["is_staff", "is_superuser"])
def test_only_a_superuser_gets_a_link_that_opens_a_staff_account(helper, root, ada, rank):
    before, _ = ask(helper, ada)
    User.objects.filter(pk=ada.pk).update(**{rank: True})
    assert is_dead(before)
    link, page = ask(helper, ada)
    assert (link, "Only a superuser" in page.text) == (None, True)
    assert not is_dead(ask(root, ada)[0])


def test_there_is_none_for_the_banned_or_from_staff_who_may_only_look(helper, ada):
    link, page = ask(helper, make_user("gone", is_active=False))
    assert (link, "Lift the ban first" in page.text) == (None, True)
    helper.user_permissions.set(Permission.objects.filter(codename="view_user"))
    assert (ask(helper, ada)[0], LogEntry.objects.count()) == (None, 0)


def test_a_link_ends_when_its_player_joins_a_group(helper, ada):
    link, _ = ask(helper, ada)
    ada.groups.create(name="Helpers")
    assert is_dead(link)
