from django.db import migrations, models


def mark_imports(apps, schema_editor):
    apps.get_model("games", "Result").objects.filter(game__imported=True).update(imported=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_stock")]

    operations = [
        migrations.AddField(
            model_name="result",
            name="imported",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="result",
            name="wins_deal",
            field=models.GeneratedField(
                db_persist=True,
                expression=models.Q(
                    ("deal__isnull", False),
                    ("imported", False),
                    ("status", "won"),
                    ("variant", "8x4"),
                    ("voided", False),
                ),
                output_field=models.BooleanField(),
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                models.F("player"),
                models.Func("deal", template="((%(expressions)s - 1) / 1000)"),
                models.F("deal"),
                condition=models.Q(("wins_deal", True)),
                name="deals_won",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["layout", "player", "guest_id"], name="own_games_of_a_layout"
            ),
        ),
        migrations.RunPython(mark_imports, migrations.RunPython.noop),
    ]
