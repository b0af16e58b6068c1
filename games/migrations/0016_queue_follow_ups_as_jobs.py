from django.db import migrations

# In SQL, since an upgrade from the first release has a row for every finished game.
QUEUE = """
    INSERT INTO core_job (task, arguments, due_at, claims, error)
    SELECT CASE task WHEN 'screening' THEN 'games.screen_win' ELSE 'games.pack_log' END,
        '{"game_id": "' || game_id || '"}', due_at, 0, ''
    FROM games_followup ORDER BY id
"""


def remove_permissions(apps, schema_editor):
    """Deletes the table's permissions, which a dump could not load into a new database."""
    content_types = apps.get_model("contenttypes", "ContentType").objects
    content_types.filter(app_label="games", model="followup").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("core", "0001_initial"),
        ("games", "0015_clock_marks"),
    ]

    operations = [migrations.RunSQL([QUEUE]), migrations.RunPython(remove_permissions)]
