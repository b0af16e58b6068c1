"""What the overview says of a site's set-up."""

import os
import time

import pytest
from django.db import connection

from about.models import Host
from accounts.models import Mail
from core import backups, scheduler
from staff import setup
from tests.factories import client_of


def said(check, request=None):
    verdict, text = check(request)
    return f"{verdict}: {text}"


def test_the_panel_shows_each_check_and_escapes_what_a_request_says(root, settings):
    settings.FREECELL_PROXY_COUNT = 1
    page = client_of(root).get("/admin/", headers={"X-Forwarded-For": "<b>"}).text
    assert all(f"<strong>{name}.</strong>" in page for name in [*setup.CHECKS, "Sockets"])
    assert "It names you as “&lt;b&gt;”" in page


def test_mail_is_judged_by_its_last_attempts(db, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    assert said(setup.mail).startswith("note: None is sent")
    settings.EMAIL_BACKEND, settings.EMAIL_HOST = "accounts.mail.outbox.OutboxBackend", "mail.test"
    assert said(setup.mail).startswith("fine: It goes through mail.test:25")
    Mail.objects.create(to="ada@example.org", has_failed=True)
    assert said(setup.mail).startswith("note: 1 mail could not be sent")
    Mail.objects.update(is_servers_fault=True)
    assert said(setup.mail).startswith("wrong: The last attempt")


@pytest.mark.parametrize(
    ("count", "forwarded", "scheme", "address", "verdict", "words"),
    [
        (0, None, None, "127.0.0.1", "fine", "None shows"),
        (1, "9.9.9.9", "http", "9.9.9.9", "fine", "passes your address on: 9.9.9.9"),
        (0, None, "http", "127.0.0.1", "wrong", "had no <code>X-Forwarded-For"),
        (1, None, None, "127.0.0.1", "wrong", "had no <code>X-Forwarded-For"),
        (0, "9.9.9.9", None, "127.0.0.1", "wrong", "FREECELL_PROXY_COUNT=1"),
        (3, "9.9.9.9, 8.8.8.8", None, "127.0.0.1", "wrong", "FREECELL_PROXY_COUNT=2"),
        (1, "9.9.9.9:5000", None, "127.0.0.1", "wrong", "only an IP address"),
        (1, "9.9.9.9", "https", "9.9.9.9", "wrong", "FREECELL_URL=https://testserver"),
        (1, "9.9.9.9, 8.8.8.8", None, "8.8.8.8", "note", "FREECELL_PROXY_COUNT=2"),
        (1, "172.18.0.1", None, "172.18.0.1", "note", "a private one"),
    ],
)
def test_the_proxy_is_judged_by_the_request(
    rf, settings, count, forwarded, scheme, address, verdict, words
):
    settings.FREECELL_PROXY_COUNT = count
    headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": scheme}
    sent = {name: value for name, value in headers.items() if value}
    found = setup.proxy(rf.get("/admin/", headers=sent, REMOTE_ADDR=address))
    assert (found.verdict, words in found.text) == (verdict, True), found


def test_https_means_that_there_is_a_proxy(rf):
    assert said(setup.proxy, rf.get("/admin/", secure=True)).startswith("wrong")


def test_the_backup_is_judged_by_its_age_and_its_last_try(
    transactional_db, settings, tmp_path, monkeypatch
):
    if connection.vendor != "sqlite":
        assert "pg_dump" in said(setup.backup)
        return
    settings.FREECELL_DATA_DIR = tmp_path
    monkeypatch.setattr(scheduler, "records", {})
    assert said(setup.backup).startswith("note: None has been made yet")
    backups.root().touch()
    scheduler.run(backups.TASK, backups.back_up_daily)
    assert said(setup.backup).startswith("wrong: None has been made yet. Today's is failing")
    backups.root().unlink()
    scheduler.run(backups.TASK, backups.back_up_daily)
    assert said(setup.backup).startswith("fine: The last was made")
    os.utime(backups.last_daily().folder / backups.DATABASE, (0, time.time() - 50 * 3600))
    assert said(setup.backup).startswith("wrong: The last was made 2\xa0d ago. Today's is late")
    settings.FREECELL_BACKUPS = 0
    assert said(setup.backup).startswith("note: None is made")


@pytest.mark.parametrize(("low", "start"), [(-(2**70), "fine: "), (2**70, "wrong: Only ")])
def test_the_disk_is_judged_by_its_room(db, monkeypatch, low, start):
    monkeypatch.setattr(setup, "LOW_BYTES", low)
    assert said(setup.disk).startswith(start)


def test_the_pages_need_a_contact_and_a_look_when_the_softwares_text_changes(root, settings):
    staff, path = client_of(root), "/admin/about/page/privacy/change/"
    assert "cannot tell who runs" in staff.get("/admin/").text
    Host.objects.create(name="Ann", contact="ann@example.org")
    staff.get("/admin/about/page/")
    staff.post(path, {"own_text": "Ours"})
    assert "say that Ann runs" in staff.get("/admin/").text
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    assert "save it when it is true" in staff.get("/admin/").text
    assert "- - **Email** goes through" in staff.get(path).text
    staff.post(path, {"own_text": "Ours"})
    assert "say that Ann runs" in staff.get("/admin/").text
