import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        blank=True, help_text="Blank until the game ends.", max_length=8
                    ),
                ),
                ("elapsed_ms", models.BigIntegerField(blank=True, null=True)),
                ("moves", models.PositiveIntegerField(default=0)),
                ("cards_home", models.PositiveSmallIntegerField(default=0)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("voided", models.BooleanField(default=False)),
                ("place", models.PositiveIntegerField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="FollowUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("task", models.CharField(max_length=32)),
                ("change", models.CharField(max_length=8)),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True,
                        default=django.utils.timezone.now,
                        help_text="A claim moves it on, in case that fails.",
                    ),
                ),
                ("claims", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="contest",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="counts_on_profile",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="has_move",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="game",
            name="last_played_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="public",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="ranked",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="undo_allowed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="unranked_reason",
            field=models.CharField(default="unranked", max_length=8),
        ),
        migrations.AlterField(
            model_name="game",
            name="help_allowed",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(choices=games.models.game.kind_choices, max_length=32),
        ),
        migrations.AlterField(
            model_name="game",
            name="pause_allowed",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="result",
            name="kind",
            field=models.CharField(choices=games.models.game.kind_choices, max_length=32),
        ),
        migrations.AlterField(
            model_name="result",
            name="unranked_reason",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AddField(
            model_name="contest",
            name="embargo",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, to="games.embargo"
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="layout",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="games.layout"),
        ),
        migrations.AddField(
            model_name="entrant",
            name="contest",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="games.contest",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="game",
            field=models.OneToOneField(
                blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to="games.game"
            ),
        ),
        migrations.AddField(
            model_name="followup",
            name="game",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="games.game"),
        ),
    ]
