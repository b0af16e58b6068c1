import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0004_remove_seat_game"),
    ]

    operations = [
        migrations.AlterField(
            model_name="race",
            name="rematch",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="previous",
                to="races.race",
            ),
        ),
    ]
