from django.db import migrations


def end_sessions_of_the_banned(apps, schema_editor):
    apps.get_model("accounts", "User").objects.filter(is_active=False).update(session_salt="banned")


def follow_staffs_addresses(apps, schema_editor):
    """Staff's changes reached only the user's own field, and left the old address in force."""
    users = apps.get_model("accounts", "User").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    for user in users.prefetch_related("emailaddress_set").iterator(1000):
        email, known = user.email.lower(), user.emailaddress_set.all()
        # Whatever a player does keeps the field equal to the primary address, if there is one.
        was_changed = any(each.primary and each.email.lower() != email for each in known)
        if was_changed or (email and not known):
            addresses.filter(user=user).delete()
            if email:
                is_free = not addresses.filter(email=email, verified=True).exists()
                addresses.create(user=user, email=email, primary=True, verified=is_free)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_session_salt"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [
        migrations.RunPython(end_sessions_of_the_banned, migrations.RunPython.noop),
        migrations.RunPython(follow_staffs_addresses, migrations.RunPython.noop),
    ]
