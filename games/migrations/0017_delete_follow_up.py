from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0016_queue_follow_ups_as_jobs")]

    operations = [migrations.DeleteModel(name="FollowUp")]
