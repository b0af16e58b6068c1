import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import core.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0012_picture"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeptAwards",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "version",
                    models.CharField(
                        default=core.ids.new_id,
                        help_text="It changes whenever their results do.",
                        max_length=12,
                    ),
                ),
                ("by_sight", models.JSONField(default=dict)),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
