import json

from django.db import migrations


def queue_waiting_mail(apps, schema_editor):
    job = apps.get_model("core", "Job")
    waiting = apps.get_model("accounts", "Mail").objects.exclude(due_at=None)
    # From now on, only a mail that was given up has no body.
    waiting.filter(to="").update(body="A test of the mail server.")
    job.objects.bulk_create(
        job(task="accounts.send_mail", arguments=json.dumps({"mail_id": pk}), due_at=due_at)
        for pk, due_at in waiting.order_by("pk").values_list("pk", "due_at")
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_ban_and_reset_permissions"), ("core", "0001_initial")]

    operations = [migrations.RunPython(queue_waiting_mail)]
