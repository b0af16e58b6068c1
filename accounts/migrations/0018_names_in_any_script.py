from django.db import migrations, models

import accounts.models.user
import accounts.signing_in.names
from accounts.signing_in.scripts import folded, look


def fill(apps, schema_editor):
    """Stores the forms of each name. Of accounts that are alike, all but the oldest are twins."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    names, looks, rows = set(), set(), []
    for pk, username in users.order_by("pk").values_list("pk", "username"):
        name, its_look = folded(username), look(username)
        rows.append((name, its_look, pk if name in names or its_look in looks else 0, pk))
        names.add(name)
        looks.add(its_look)
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE accounts_user SET folded_name = %s, name_look = %s, twin = %s WHERE id = %s",
            rows,
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0017_last_language"),
    ]

    operations = [
        migrations.AlterModelManagers(name="user", managers=[]),
        migrations.RemoveConstraint(model_name="user", name="username_unique_in_any_case"),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That name is taken."},
                max_length=30,
                unique=True,
                validators=[accounts.signing_in.names.validate_username],
            ),
        ),
        migrations.AlterField(
            model_name="formername",
            name="name",
            field=models.CharField(
                help_text="With its case folded.", max_length=120, primary_key=True, serialize=False
            ),
        ),
        # In an address, a letter of a name can take 12 characters.
        migrations.AlterField(
            model_name="notice",
            name="path",
            field=models.CharField(
                blank=True, help_text="Blank for the sender's page.", max_length=400
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="folded_name",
            field=accounts.models.user.FoldedNameField(default="", editable=False),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="user",
            name="name_look",
            field=accounts.models.user.NameLookField(default="", editable=False),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="user",
            name="twin",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                fields=("folded_name", "twin"), name="one_account_to_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                fields=("name_look", "twin"), name="one_account_to_a_look"
            ),
        ),
    ]
