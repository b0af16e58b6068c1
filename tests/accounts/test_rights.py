"""Only a superuser touches rights, passwords or staff accounts, whatever others may do or send."""

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group, Permission

from accounts.models import Token, User
from tests.accounts.visits import PASSWORD
from tests.factories import admin_action, client_of, make_user, staff_log, token_of
from tests.staff.steps import permission, staff_with

NEW_PASSWORD = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}


@pytest.fixture
def deputy(db):
    """Has every permission, and is no superuser."""
    deputy = make_user("deputy", is_staff=True)
    deputy.user_permissions.set(Permission.objects.all())
    return deputy


@pytest.fixture
def group(db):
    return Group.objects.create(name="Helpers")


@pytest.fixture(params=["staff", "superuser", "group", "permission"])
def colleague(request, group):
    rank = request.param
    user = make_user("colleague", is_staff=rank == "staff", is_superuser=rank == "superuser")
    if rank == "group":
        user.groups.add(group)
    if rank == "permission":
        user.user_permissions.add(permission("Can view game"))
    return user


def edit(staff, user, **fields):
    body = {"username": user.username, **fields}
    return client_of(staff).post(f"/admin/accounts/user/{user.pk}/change/", body)


def stored(user):
    columns = ["username", "email", "password", "is_active", "is_staff", "is_superuser"]
    return list(User.objects.filter(pk=user.pk).values(*columns, "groups", "user_permissions"))


def test_staff_cannot_make_themselves_superusers(deputy):
    reply = edit(deputy, deputy, is_staff="on", is_superuser="on")
    assert (reply.status_code, User.objects.filter(is_superuser=True).count()) == (403, 0)


def test_a_players_form_gives_no_rights_and_bans_nobody(deputy, ada, group):
    before = stored(ada)
    rights = {"groups": group.pk, "user_permissions": permission("Can view game").pk}
    reply = edit(deputy, ada, is_staff="on", is_superuser="on", password="x", **rights)
    assert (reply.status_code, stored(ada)) == (302, before)


def test_a_players_form_lifts_no_ban(deputy):
    edit(deputy, make_user("gone", is_active=False), is_active="on")
    assert not User.objects.get(username="gone").is_active


def test_changing_users_covers_neither_bans_nor_resets_nor_addresses(ada):
    clerk, before = staff_with("Can change user", "Can change email address"), stored(ada)
    address = EmailAddress.objects.create(user=ada, email="ada@example.org")
    edit(clerk, ada, email="clerk@example.org", is_active="on")
    for action in ("ban", "reset_link"):
        admin_action(clerk, "accounts/user", action, ada, reason="A whim")
    admin_action(clerk, "account/emailaddress", "make_verified", address, reason="A whim")
    assert (stored(ada), staff_log()) == (before, ["No fields changed."])


def test_only_a_superuser_sets_a_password(deputy, root, ada):
    for staff, user, status in [(deputy, root, 403), (deputy, ada, 403), (root, ada, 302)]:
        reply = client_of(staff).post(f"/admin/accounts/user/{user.pk}/password/", NEW_PASSWORD)
        user.refresh_from_db()
        assert (reply.status_code, user.check_password(PASSWORD)) == (status, staff == root)


def test_only_a_superuser_adds_a_user(deputy, root, ada):
    body = {"username": "new", **NEW_PASSWORD}
    for path, more in [("add", {}), (f"{ada.pk}/change", {"_saveasnew": "1"})]:
        reply = client_of(deputy).post(f"/admin/accounts/user/{path}/", body | more)
        assert reply.status_code == 403
    client_of(root).post("/admin/accounts/user/add/", body)
    assert User.objects.get(username="new").check_password(PASSWORD)


def test_only_a_superuser_sees_any_of_a_hash(deputy, root, ada):
    looker = staff_with("Can view user")
    ada.set_password(PASSWORD)
    ada.save()
    for staff in (deputy, looker, root):
        page = client_of(staff).get(f"/admin/accounts/user/{ada.pk}/change/").text
        assert ("pbkdf2" in page) == (staff == root)
    assert client_of(deputy).get("/admin/accounts/user/?password__gt=p").status_code == 400


def test_only_a_superuser_edits_groups(deputy, root, group):
    body = {"name": "Owners", "permissions": permission("Can view game").pk, "post": "yes"}
    for path in ("add", f"{group.pk}/change", f"{group.pk}/delete"):
        assert client_of(deputy).post(f"/admin/auth/group/{path}/", body).status_code == 403
    admin_action(deputy, "auth/group", "delete_selected", group, post="yes")
    client_of(root).post(f"/admin/auth/group/{group.pk}/change/", body)
    assert Group.objects.get(name="Owners").permissions.count() == 1


def test_only_a_superuser_acts_on_a_staff_account(deputy, root, colleague):
    token_of(colleague)
    address = EmailAddress.objects.create(user=colleague, email="colleague@example.org")
    assert edit(deputy, colleague, username="x1", email="deputy@example.org").status_code == 403
    for path, action, row in [
        ("accounts/user", "reset_link", colleague),
        ("account/emailaddress", "make_verified", address),
        ("accounts/token", "revoke", Token.objects.get()),
        ("accounts/user", "ban", colleague),
        ("accounts/user", "unban", colleague),
    ]:
        before, entries = stored(colleague), len(staff_log())
        assert "Only a superuser" in admin_action(deputy, path, action, row, reason="Why").text
        assert (stored(colleague), len(staff_log())) == (before, entries)
        admin_action(root, path, action, row, reason="Why")
        assert len(staff_log()) == entries + 1


def test_an_address_is_not_taken_from_staff_by_giving_it_to_a_player(deputy, root, ada):
    email = "root@example.org"
    theirs, hers = (EmailAddress.objects.create(user=user, email=email) for user in (root, ada))
    assert "only a superuser" in edit(deputy, ada, email=email.upper()).text
    page = admin_action(deputy, "account/emailaddress", "make_verified", hers, reason="Why")
    assert "only a superuser" in page.text
    assert EmailAddress.objects.filter(pk=theirs.pk).exists()
