from django.db import migrations, models


class Migration(migrations.Migration):
    """Stored notices keep their sentences, since the values in them cannot be told apart."""

    dependencies = [
        ("accounts", "0010_remove_mail_claims"),
    ]

    operations = [
        migrations.RenameField(model_name="notice", old_name="wording", new_name="old_wording"),
        migrations.AlterField(
            model_name="notice",
            name="old_wording",
            field=models.CharField(
                blank=True,
                help_text="Only in a notice from before there were values.",
                max_length=200,
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="values",
            field=models.JSONField(blank=True, default=dict),
        ),
    ]
