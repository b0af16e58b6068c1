import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_fill_given_moves"),
    ]

    operations = [
        migrations.CreateModel(
            name="PackedLog",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="is_unseen",
            field=models.BooleanField(
                db_default=False,
                default=False,
                editable=False,
                help_text="Its player has yet to be shown the cards, which may move its start.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="log_length",
            field=models.PositiveIntegerField(
                db_default=0, default=0, editable=False, help_text="It lags during play."
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="packed_length",
            field=models.PositiveIntegerField(
                db_default=0, default=0, editable=False, help_text="The entries that have no rows."
            ),
        ),
        migrations.AlterField(
            model_name="followup",
            name="due_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="A claim moves it on, in case that fails.",
            ),
        ),
        migrations.AddIndex(
            model_name="followup",
            index=models.Index(fields=["task", "due_at", "id"], name="follow_ups_due"),
        ),
    ]
