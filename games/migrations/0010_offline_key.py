from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_index_daily_results"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="offline_key",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                editable=False,
                help_text="Its client's name for a game that was played offline.",
                max_length=128,
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("offline_key", ""), _negated=True),
                fields=("player", "offline_key"),
                name="one_upload_by_a_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    models.Q(("offline_key", ""), _negated=True),
                    models.Q(("guest_id", ""), _negated=True),
                ),
                fields=("guest_id", "offline_key"),
                name="one_upload_by_a_guest",
            ),
        ),
    ]
