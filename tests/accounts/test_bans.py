from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import User
from accounts.signing_in import sessions
from tests.accounts.visits import sign_in, sign_up, who
from tests.factories import admin_action, client_of, make_user, staff_log

pytestmark = pytest.mark.django_db


def edit(staff, user, **fields):
    body = {"username": user.username, **dict.fromkeys(fields, "on")}
    return client_of(staff).post(f"/admin/accounts/user/{user.pk}/change/", body, follow=True).text


def ban_before_the_upgrade(root, user):
    User.objects.filter(pk=user.pk).update(is_active=False)
    migration = import_module("accounts.migrations.0003_settle_bans_and_addresses")
    migration.end_sessions_of_the_banned(apps, None)


@pytest.mark.parametrize(
    "ban",
    [
        lambda root, user: admin_action(root, "accounts/user", "ban", user, reason="A bot"),
        edit,
        ban_before_the_upgrade,
    ],
    ids=["action", "form", "upgrade"],
)
def test_a_session_from_before_a_ban_stays_ended_when_it_is_lifted(client, root, ban):
    sign_up(client)
    user = User.objects.get(username="Marian")
    credentials = sessions.identify(client.session.session_key, "")[1]
    ban(root, user)
    admin_action(root, "accounts/user", "unban", user, reason="Not a bot")
    assert sessions.ended([credentials]) == {credentials}
    assert who(client) is None

    sign_in(client)
    assert who(client) == "Marian"
    assert not sessions.ended([sessions.identify(client.session.session_key, "")[1]])


def test_staff_cannot_ban_themselves_and_the_others_chosen_are_banned(root, ada):
    page = admin_action(root, "accounts/user", "ban", root, ada, reason="Everyone").text
    assert ("cannot ban yourself" in page, "Banned: 1." in page) == (True, True)
    edit(root, root, is_staff=True, is_superuser=True)
    assert list(User.objects.filter(is_active=True)) == [root]


def test_the_last_superuser_stays_one(root):
    assert "no superuser" in edit(root, root, is_staff=True)
    assert "no superuser" in edit(root, root, is_superuser=True)
    make_user("heir", is_staff=True, is_superuser=True)
    edit(root, root, is_staff=True)
    assert User.objects.get(is_superuser=True).username == "heir"


def test_a_banned_player_has_no_page_to_view_and_is_not_banned_twice(root, ada):
    assert "not banned" in admin_action(root, "accounts/user", "unban", ada, reason="Why").text
    for reason in ("Once", "Twice"):
        admin_action(root, "accounts/user", "ban", ada, reason=reason)
    assert staff_log() == ["Banned: Once"]
    assert "View on site" not in client_of(root).get(f"/admin/accounts/user/{ada.pk}/change/").text
