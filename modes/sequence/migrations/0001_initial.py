import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest_id", models.CharField(blank=True, max_length=32)),
                ("number", models.BigIntegerField(default=1)),
                (
                    "start",
                    models.BigIntegerField(
                        default=1,
                        help_text="Where it was last set or skipped to. No void goes behind it.",
                    ),
                ),
                (
                    "passed_from",
                    models.BigIntegerField(
                        default=1, help_text="Its last move passed over the deals from this one on."
                    ),
                ),
                (
                    "is_repeat",
                    models.BooleanField(
                        default=False,
                        help_text="It was set to a deal that was won already, and awaits a new win.",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(default=True, help_text="Its deal is the main button."),
                ),
                ("changed_at", models.DateTimeField(auto_now=True)),
                (
                    "player",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("player", None)),
                        fields=("guest_id",),
                        name="one_place_of_a_guest",
                    )
                ],
            },
        ),
    ]
