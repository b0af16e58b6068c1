from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_remove_screened"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="given_moves",
            field=models.PositiveIntegerField(
                db_default=0, default=0, help_text="Those that it began with, which took no time."
            ),
        ),
    ]
