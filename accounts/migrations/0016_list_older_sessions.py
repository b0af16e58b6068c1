import datetime as dt

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone


def list_sessions(apps, schema_editor):
    """Lists the sessions that are signed in already, so that their players can end them."""
    UserSession = apps.get_model("usersessions", "UserSession")
    players = {
        str(pk) for pk in apps.get_model("accounts", "User").objects.values_list("pk", flat=True)
    }
    sessions = apps.get_model("sessions", "Session").objects.filter(expire_date__gt=timezone.now())
    store, rows = SessionStore(), []
    for session in sessions.iterator():
        player = store.decode(session.session_data).get(SESSION_KEY)
        if player in players:
            seen = min(
                session.expire_date - dt.timedelta(seconds=settings.SESSION_COOKIE_AGE),
                timezone.now(),
            )
            rows.append(
                UserSession(
                    user_id=player,
                    session_key=session.pk,
                    ip="0.0.0.0",
                    created_at=seen,
                    last_seen_at=seen,
                )
            )
    UserSession.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    rolling = True

    dependencies = [
        ("accounts", "0015_passkeys_and_pairing"),
        ("sessions", "0001_initial"),
        ("usersessions", "0001_initial"),
    ]

    operations = [migrations.RunPython(list_sessions, migrations.RunPython.noop)]
