from django.db import migrations


def remove_uncounted_days(apps, schema_editor):
    """Deletes the rows that held only a claim."""
    apps.get_model("staff", "Day").objects.filter(counted_at=None).delete()


def rename_permission(apps, schema_editor):
    permissions = apps.get_model("auth", "Permission").objects
    ours = permissions.filter(content_type__app_label="staff", codename="view_process")
    ours.update(name="Can view processes and tasks")


class Migration(migrations.Migration):
    dependencies = [("staff", "0002_moderators")]

    operations = [
        migrations.RunPython(remove_uncounted_days),
        migrations.RunPython(rename_permission),
    ]
