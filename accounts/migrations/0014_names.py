import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0013_notifications"),
    ]

    operations = [
        migrations.CreateModel(
            name="RefusedWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "word",
                    models.CharField(
                        error_messages={"unique": "That word is listed already."},
                        help_text="Case, accents, separators, digits for letters and a plural s are seen through.",
                        max_length=40,
                        unique=True,
                    ),
                ),
                (
                    "is_refused_inside",
                    models.BooleanField(
                        default=False,
                        help_text="Only for a word that no innocent name holds: “ass” would refuse Cassie.",
                        verbose_name="inside other words too",
                    ),
                ),
            ],
            options={
                "ordering": ["word"],
            },
        ),
        migrations.AddField(
            model_name="user",
            name="must_choose_name",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "name",
                    models.CharField(
                        help_text="In lower case.", max_length=30, primary_key=True, serialize=False
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
