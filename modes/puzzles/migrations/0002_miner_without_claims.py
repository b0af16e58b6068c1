from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial")]

    operations = [
        migrations.RemoveIndex(model_name="gametomine", name="games_to_mine_first"),
        migrations.RemoveField(model_name="gametomine", name="claimed_at"),
        migrations.AddField(
            model_name="gametomine",
            name="has_failed",
            field=models.BooleanField(default=False, help_text="If so, it goes after all others."),
        ),
        migrations.AddIndex(
            model_name="gametomine",
            index=models.Index(
                fields=["has_failed", "-is_lost", "-queued_at"], name="games_to_mine_next"
            ),
        ),
    ]
