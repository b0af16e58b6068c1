from django.apps import apps as installed_apps
from django.contrib.auth.management import create_permissions
from django.db import migrations

RELEASED = {("games", "view_flag"), ("games", "change_result"), ("accounts", "ban_user")}
# None of these can take over an account, or show a game.
ADDED = [("reports", "view_report"), ("accounts", "change_user"), ("clubs", "change_club")]


def let_moderators_decide_reports(apps, schema_editor):
    """Gives the group the rest of the queue, unless the host has taken any of its rights away."""
    group = apps.get_model("auth", "Group").objects.filter(name="Moderators").first()
    held = group.permissions.values_list("content_type__app_label", "codename") if group else []
    if not RELEASED.issubset(held):
        return
    permissions = apps.get_model("auth", "Permission").objects
    for app, codename in ADDED:
        # Django itself makes permissions only after the last migration.
        create_permissions(installed_apps.get_app_config(app), verbosity=0, apps=apps)
        group.permissions.add(permissions.get(content_type__app_label=app, codename=codename))


class Migration(migrations.Migration):
    rolling = True

    dependencies = [("reports", "0001_initial"), ("staff", "0004_roles_and_tasks")]

    operations = [migrations.RunPython(let_moderators_decide_reports, migrations.RunPython.noop)]
