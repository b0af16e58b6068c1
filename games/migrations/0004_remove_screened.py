from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0003_fill_terms_and_facts")]

    operations = [
        migrations.RemoveIndex(
            model_name="result",
            name="wins_to_screen",
        ),
        migrations.RemoveField(
            model_name="result",
            name="screened",
        ),
    ]
