from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_delete_follow_up"),
    ]

    operations = [
        migrations.CreateModel(
            name="StockedDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shelf", models.CharField(db_index=True, max_length=24)),
                (
                    "number",
                    models.BigIntegerField(
                        help_text="A numbered deal needs no other field.", null=True
                    ),
                ),
                ("variant", models.CharField(max_length=4)),
                ("board", models.TextField(blank=True)),
                ("difficulty", models.CharField(blank=True, max_length=6)),
                ("solution", models.TextField(blank=True)),
                (
                    "roundabout_solution",
                    models.TextField(blank=True, help_text="For a slow bot to follow."),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
