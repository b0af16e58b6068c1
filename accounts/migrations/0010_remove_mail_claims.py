from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_queue_mail_as_jobs")]

    operations = [
        migrations.RemoveField(model_name="mail", name="due_at"),
        migrations.RemoveField(model_name="mail", name="tries"),
    ]
