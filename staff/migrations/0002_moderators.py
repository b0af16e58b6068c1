from django.apps import apps as installed_apps
from django.contrib.auth.management import create_permissions
from django.db import migrations

# None of these can take over an account, or show a game that is not flagged.
PERMISSIONS = [("games", "view_flag"), ("games", "change_result"), ("accounts", "ban_user")]


def add_moderators(apps, schema_editor):
    """Makes the group, unless the host has one of that name."""
    group, is_new = apps.get_model("auth", "Group").objects.get_or_create(name="Moderators")
    if not is_new:
        return
    permissions = apps.get_model("auth", "Permission").objects
    for app, codename in PERMISSIONS:
        # Django itself makes permissions only after the last migration.
        create_permissions(installed_apps.get_app_config(app), verbosity=0, apps=apps)
        group.permissions.add(permissions.get(content_type__app_label=app, codename=codename))


class Migration(migrations.Migration):
    rolling = True

    dependencies = [
        ("accounts", "0008_ban_and_reset_permissions"),
        ("games", "0014_retries"),
        ("staff", "0001_initial"),
    ]

    operations = [migrations.RunPython(add_moderators, migrations.RunPython.noop)]
