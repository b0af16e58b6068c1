import json

from django.db import migrations
from django.utils import timezone


def queue_pending_work(apps, schema_editor):
    job = apps.get_model("core", "Job")
    events = apps.get_model("clubs", "Event").objects
    uncounted = events.filter(recounts__isnull=False).values_list("pk", flat=True).distinct()
    pending = {
        "clubs.deal_next_round": events.exclude(deal_at=None).values_list("pk", "deal_at"),
        "clubs.advance_event": events.exclude(tend_at=None).values_list("pk", "tend_at"),
        "clubs.count_event": [(pk, timezone.now()) for pk in uncounted],
    }
    job.objects.bulk_create(
        job(task=task, arguments=json.dumps({"event_id": pk}), due_at=due_at)
        for task, rows in pending.items()
        for pk, due_at in rows
    )


def remove_permissions(apps, schema_editor):
    """Deletes the recounts' permissions, which a dump could not load into a new database."""
    content_types = apps.get_model("contenttypes", "ContentType").objects
    content_types.filter(app_label="clubs", model="recount").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("clubs", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(queue_pending_work),
        migrations.RunPython(remove_permissions),
    ]
