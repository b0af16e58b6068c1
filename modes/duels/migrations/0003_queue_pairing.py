from django.db import migrations


def queue_pairing(apps, schema_editor):
    """Gives the seeks that were waiting the job that a new one is made with."""
    if apps.get_model("duels", "Seek").objects.filter(is_cancelled=False).exists():
        apps.get_model("core", "Job").objects.create(task="duels.pair", arguments="{}")


class Migration(migrations.Migration):
    dependencies = [("core", "0001_initial"), ("duels", "0002_side_is_a_contestant")]

    operations = [migrations.RunPython(queue_pairing, migrations.RunPython.noop)]
