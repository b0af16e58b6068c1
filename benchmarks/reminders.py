"""10,000 reminders due at once, and two workers: `python -m benchmarks.reminders [--players N]`.

It runs on PostgreSQL and Redis. The push services are stand-ins on loopback, over TLS, which answer
after 150 ms and decrypt what they get. In the second part a quarter of the players use another
service, which never answers. Meanwhile it times how long an ordinary job waits.
"""

import argparse
import datetime as dt
import os
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks import stage
from tests.push_service import Browser, PushService, make_certificate
from tests.servers import Site, wait_until

SERVICE_SECONDS = 0.15


def add_players(prefix: str, browsers: list[Browser]) -> None:
    """Adds a signed-in player for each browser. It is 9 o'clock for them all, and that is due."""
    from django.contrib.sessions.models import Session
    from django.utils import timezone

    from accounts.models import PushSubscription, Reminder, User

    now = timezone.now()
    ahead = (9 - now.hour + 11) % 24 - 11
    chosen = {"remind_at": 9, "time_zone": f"Etc/GMT{-ahead:+}"}
    users = User.objects.bulk_create(
        User(username=f"{prefix}{number}", chosen_preferences=chosen)
        for number in range(len(browsers))
    )
    tomorrow = now + dt.timedelta(days=1)
    Session.objects.bulk_create(Session(pk=user.username, expire_date=tomorrow) for user in users)
    PushSubscription.objects.bulk_create(
        PushSubscription(
            user=user,
            endpoint=browser.subscription["endpoint"],
            session_key=user.username,
            password_mark=user.get_session_auth_hash(),
            **browser.subscription["keys"],
        )
        for user, browser in zip(users, browsers, strict=True)
    )
    Reminder.objects.bulk_create(Reminder(user=user, due_at=now) for user in users)


def time_another_job() -> float:
    """Returns how long the workers take to get to a job of the outbox, which resets use."""
    from accounts.mail.outbox import send_mail

    began = time.monotonic()
    send_mail.enqueue(mail_id=0)
    wait_until(lambda: not send_mail.pending(mail_id=0).exists(), 600)
    return time.monotonic() - began


def measure(name: str, working: list[Browser], hanging: list[Browser], workers: list[Site]) -> None:
    from accounts.models import Delivery, Reminder
    from staff.task_status import job_groups

    everyone = sorted(working + hanging, key=lambda browser: browser.subscription["keys"]["auth"])
    add_players(name, everyone)
    due_at, cpu_before = time.monotonic(), [stage.cpu_seconds(worker) for worker in workers]
    theirs = Reminder.objects.filter(user__username__startswith=name)
    wait_until(lambda: time.sleep(0.2) or theirs.exclude(sent_at=None).exists(), 120)
    began, waits = time.monotonic(), []
    while not all(browser.pushes for browser in working) and time.monotonic() - due_at < 3600:
        waits.append(time_another_job())
        time.sleep(1)
    took = time.monotonic() - began
    time.sleep(12)  # for any second copies, and for a call that hangs to time out

    received = Counter(len(browser.pushes) for browser in working)
    cpu = [stage.cpu_seconds(worker) - was for worker, was in zip(workers, cpu_before, strict=True)]
    print(f"{name}: {len(everyone):,} due, of which {len(hanging):,} at a service that hangs")
    print(f"  sent once: {received.pop(1, 0):,}; otherwise, by copies: {dict(received) or 'none'}")
    print(f"  the workers began after {began - due_at:.0f} s, and took {took:.0f} s")
    print(f"  their CPU time: {' and '.join(f'{seconds:.0f} s' for seconds in cpu)}")
    print(f"  another job waited {median(waits):.2f} s, and at most {max(waits):.2f} s")
    print(f"  still queued: {Delivery.objects.exclude(due_at=None).count():,}")
    print(f"  failing, in the overview: {[group[:2] for group in job_groups() if group.error]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    players = parser.parse_args().players
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        certificate = make_certificate(folder / "push.pem")
        working, hanging = (
            stack.enter_context(PushService(certificate, SERVICE_SECONDS)) for _ in range(2)
        )
        hanging.hangs = True
        stack.enter_context(stage.storage(hosted=True))
        os.environ["FREECELL_PUSH_HOSTS"] = f"{working.host},{hanging.host}"
        os.environ["SSL_CERT_FILE"] = str(certificate)
        from accounts.notifications.deliveries import task_for

        task_for(hanging.host)  # so that this process knows its label
        workers = [stack.enter_context(Site(flags=["--role", "worker"])) for _ in range(2)]
        for name, stuck in [("all-well", 0), ("one-hangs", players // 4)]:
            browsers = [working.new_browser() for _ in range(players - stuck)]
            measure(name, browsers, [hanging.new_browser() for _ in range(stuck)], workers)
        for worker in workers:
            assert "Traceback" not in worker.output, worker.output


if __name__ == "__main__":
    main()
