from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_queue_events_as_jobs")]

    operations = [
        migrations.DeleteModel(name="Recount"),
        migrations.RemoveField(model_name="event", name="deal_at"),
        migrations.RemoveField(model_name="event", name="tend_at"),
        migrations.RemoveField(model_name="scoreboard", name="recount_at"),
        migrations.AddField(
            model_name="scoreboard",
            name="version",
            field=models.PositiveIntegerField(
                default=0, help_text="Each count that is stored adds 1."
            ),
        ),
    ]
