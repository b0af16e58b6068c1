from django.db import migrations
from django.db.models import Max, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone


def note_lengths(apps, schema_editor):
    commands = apps.get_model("games", "Command").objects.filter(game=OuterRef("pk"))
    last = Subquery(commands.values("game").annotate(last=Max("seq")).values("last"))
    apps.get_model("games", "Game").objects.update(log_length=Coalesce(last, 0))


def queue_finished_games(apps, schema_editor):
    """The serving processes pack them, so that the upgrade does not wait for it."""
    schema_editor.execute(
        "INSERT INTO games_followup (game_id, task, change, due_at, claims) "
        "SELECT game_id, 'packing_backlog', 'ended', %s, 0 FROM games_result",
        [schema_editor.connection.ops.adapt_datetimefield_value(timezone.now())],
    )


class Migration(migrations.Migration):
    """It cannot be reversed: without their packed logs, games would have no moves."""

    dependencies = [("games", "0007_packed_logs")]

    operations = [migrations.RunPython(note_lengths), migrations.RunPython(queue_finished_games)]
