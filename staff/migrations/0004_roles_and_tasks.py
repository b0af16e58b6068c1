from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("staff", "0003_prepare_days_and_permission")]

    operations = [
        migrations.RemoveField(model_name="day", name="due_at"),
        migrations.AlterField(model_name="day", name="counted_at", field=models.DateTimeField()),
        migrations.RenameField(model_name="process", old_name="chores", new_name="tasks"),
        migrations.AddField(
            model_name="process",
            name="role",
            field=models.CharField(
                blank=True, help_text="Blank if it does everything.", max_length=16
            ),
        ),
        migrations.AlterModelOptions(
            name="process",
            options={
                "default_permissions": ["view"],
                "verbose_name": "processes and tasks",
                "verbose_name_plural": "processes and tasks",
            },
        ),
        migrations.AlterField(
            model_name="process",
            name="tasks",
            field=models.JSONField(help_text="The fields of each `core.scheduler.Record`."),
        ),
    ]
