from django.apps import apps as installed_apps
from django.contrib.auth.management import create_permissions
from django.db import migrations


def keep_present_powers(apps, schema_editor):
    """Gives the new permissions to whoever may change users, which used to cover both."""
    # Django itself makes permissions only after the last migration.
    create_permissions(installed_apps.get_app_config("accounts"), verbosity=0, apps=apps)
    ours = apps.get_model("auth", "Permission").objects.filter(content_type__app_label="accounts")
    change = ours.get(codename="change_user")
    for permission in ours.filter(codename__in=["ban_user", "reset_user"]):
        permission.user_set.add(*change.user_set.all())
        permission.group_set.add(*change.group_set.all())


class Migration(migrations.Migration):
    rolling = True

    dependencies = [
        ("accounts", "0007_tokens"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="user",
            options={
                "permissions": [
                    ("ban_user", "Can ban a player"),
                    ("reset_user", "Can make a password reset link"),
                ]
            },
        ),
        migrations.RunPython(keep_present_powers, migrations.RunPython.noop),
    ]
