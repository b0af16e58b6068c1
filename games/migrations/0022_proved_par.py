import datetime as dt
import json

from django.db import migrations, models
from django.utils import timezone

# Spread out, so that the proof of a deal that is won meanwhile does not wait for them all.
APART = dt.timedelta(seconds=10)


def follow_earlier_wins(apps, schema_editor):
    """Lowers each numbered deal's par to its shortest win, and queues the proofs of those won."""
    job, layouts = apps.get_model("core", "Job"), apps.get_model("games", "Layout").objects
    won = layouts.filter(number__isnull=False, game__result__status="won")
    rows = won.annotate(fewest=models.Min("game__result__moves")).order_by("number")
    jobs = []
    for pk, verdict, par, fewest in rows.values_list("pk", "verdict", "par", "fewest"):
        if verdict == "unknown" or fewest < (par or 0):
            layouts.filter(pk=pk).update(verdict="winnable", par=fewest)
        due_at = timezone.now() + (len(jobs) + 1) * APART
        jobs.append(
            job(task="games.prove_deal", arguments=json.dumps({"layout_id": pk}), due_at=due_at)
        )
    job.objects.bulk_create(jobs)


class Migration(migrations.Migration):
    dependencies = [("core", "0001_initial"), ("games", "0021_index_games_being_played")]

    operations = [
        migrations.AddField(
            model_name="layout",
            name="par_at_least",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="No win is shorter. Blank until a proof is tried.", null=True
            ),
        ),
        migrations.RunPython(follow_earlier_wins),
    ]
