"""The group that a site comes with, and what an upgrade does to rights."""

from importlib import import_module
from textwrap import dedent

import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.core.management import call_command

from tests.factories import make_user
from tests.servers import freecell
from tests.staff.steps import names_in, permission, section, staff_with


def add_moderators():
    import_module("staff.migrations.0002_moderators").add_moderators(apps, None)
    widen_moderators()


def widen_moderators():
    migration = import_module("staff.migrations.0005_moderators_decide_reports")
    migration.let_moderators_decide_reports(apps, None)


def names_held(permissions):
    return set(permissions.values_list("name", flat=True))


@pytest.fixture
def no_groups(db):
    """A test's database has the group only until some test empties it."""
    Group.objects.all().delete()


def test_the_group_holds_what_the_manual_says(no_groups):
    add_moderators()
    group = Group.objects.get(name="Moderators")
    assert names_held(group.permissions) == set(names_in(section("Moderators")))


def test_a_hosts_own_group_of_that_name_is_left_alone(no_groups):
    Group.objects.create(name="Moderators").permissions.add(permission("Can view race"))
    add_moderators()
    assert names_held(Group.objects.get().permissions) == {"Can view race"}


def test_a_group_that_the_host_has_cut_down_or_deleted_gets_no_new_rights(no_groups):
    widen_moderators()
    group = Group.objects.create(name="Moderators")
    group.permissions.set(map(permission, ["Can view flagged win", "Can change result"]))
    widen_moderators()
    assert Group.objects.get().permissions.count() == 2


def test_whoever_could_ban_and_reset_still_can(no_groups):
    holder, looker = staff_with("Can change user"), staff_with("Can view user", username="looker")
    group = Group.objects.create(name="Helpers")
    group.permissions.add(permission("Can change user"))
    kept = {"Can change user", "Can ban a player", "Can make a password reset link"}
    for name in kept - {"Can change user"}:
        permission(name).delete()
    migration = import_module("accounts.migrations.0008_ban_and_reset_permissions")
    migration.keep_present_powers(apps, None)
    assert names_held(holder.user_permissions) == names_held(group.permissions) == kept
    assert names_held(looker.user_permissions) == {"Can view user"}


@pytest.mark.parametrize("taken_by", [None, "Helpers", "Moderators"])
def test_a_dump_loads_whichever_group_had_the_new_groups_id(no_groups, tmp_path, taken_by):
    dumped = {7: "Moderators", 8: "Others"} | ({9: taken_by} if taken_by else {})
    if taken_by == "Moderators":
        del dumped[7]
    for pk, name in dumped.items():
        Group.objects.create(pk=pk, name=name).permissions.add(permission("Can view race"))
    make_user("mod").groups.add(Group.objects.get(name="Moderators"))
    dump = tmp_path / "site.jsonl"
    options = {"natural_foreign": True, "format": "jsonl", "output": dump}
    call_command("dumpdata", "auth.group", "accounts.user", **options)
    Group.objects.all().delete()
    Group.objects.create(pk=9, name="Moderators").permissions.add(permission("Can view game"))

    call_command("loaddata", dump, verbosity=0)

    assert dict(Group.objects.values_list("pk", "name")) == dumped
    assert make_user("mod").get_all_permissions() == {"races.view_race"}


@pytest.mark.slow
def test_a_new_site_has_the_group_and_it_is_not_made_twice(tmp_path):
    script = """
        from django.contrib.auth.models import Group
        from django.core.management import call_command
        call_command("migrate", verbosity=0)
        print(Group.objects.get().permissions.count())
        Group.objects.get().delete()
        call_command("migrate", verbosity=0)
        print(Group.objects.count())
    """
    done = freecell("shell", "--no-imports", "-c", dedent(script), FREECELL_DATA_DIR=tmp_path)
    assert done.stdout.split() == ["6", "0"], done.stderr
