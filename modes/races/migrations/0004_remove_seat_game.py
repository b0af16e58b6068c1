from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("races", "0003_store_outcomes")]

    operations = [
        migrations.RemoveField(
            model_name="seat",
            name="game",
        ),
    ]
