from django.apps.registry import Apps
from django.db import migrations


def add_job(apps: Apps, schema_editor: object) -> None:
    """Adds one job, which goes on to every game that is waiting."""
    if apps.get_model("puzzles", "GameToMine").objects.exists():
        apps.get_model("core", "Job").objects.create(task="puzzles.mine", arguments="{}")


class Migration(migrations.Migration):
    dependencies = [("core", "0001_initial"), ("puzzles", "0002_miner_without_claims")]

    operations = [migrations.RunPython(add_job, migrations.RunPython.noop)]
