import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_settle_bans_and_addresses"),
    ]

    operations = [
        migrations.CreateModel(
            name="Mail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "to",
                    models.EmailField(
                        db_index=True,
                        help_text="Blank for a mere test of the mail server.",
                        max_length=254,
                    ),
                ),
                ("subject", models.TextField()),
                (
                    "body",
                    models.TextField(
                        help_text="Emptied when it is given up, since it holds a key."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="None if given up.", null=True
                    ),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("has_failed", models.BooleanField(default=False)),
                ("is_servers_fault", models.BooleanField(default=False)),
            ],
        ),
    ]
