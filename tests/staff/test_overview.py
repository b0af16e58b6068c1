"""What the admin's first page says, and to whom."""

import html
import re

import httpx
import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Permission
from django.db import OperationalError
from django.utils.html import strip_tags

from accounts.models import Mail
from core import jobs, scheduler
from games.models import Flag
from games.play.endings import set_voided
from games.solver import pool
from games.solver.workers.turns import Load
from staff import days
from staff.models import Process
from staff.reporting import Reporter, forget_silent
from tests.factories import casual, client_of, do, make_daily, make_user, utc, win
from tests.servers import LOCAL, Site, wait_until


def words(user, path="/admin/"):
    page = client_of(user).get(path).text.replace("><", "> <")
    return " ".join(html.unescape(strip_tags(page)).split())


@pytest.fixture
def noon(db, set_time, monkeypatch):
    set_time("2030-05-01 12:00")
    monkeypatch.setattr(scheduler, "periodic", {})
    monkeypatch.setattr(scheduler, "records", {})


def test_a_new_site_says_what_is_missing_and_has_no_empty_table(noon, root):
    page = words(root)
    for sentence in (
        "No report or flagged win",
        "not been dealt yet",
        "No process is",
        "No worker is",
        "within a minute",
    ):
        assert sentence in page
    assert "<table" not in client_of(root).get("/admin/").text.split('id="content-main"')[0]


def test_it_shows_the_days_as_counted(noon, root, ada, set_time):
    do(casual(ada), "1a")
    days.count_due()
    set_time("2030-05-01 12:02")
    assert re.search("Today 1 0 2 1 Tue 30 Apr 0 .* Last counted 2 min ago", words(root))


def test_a_flagged_win_waits_until_it_is_judged(noon, root, ada, set_time):
    results = [win(casual(ada), seconds=1).game.result for _ in range(2)]
    for result in results:
        Flag.objects.create(result=result, evidence="Fast")
    set_time("2030-05-01 15:00")
    assert "Decide 2 reports and flagged wins The oldest came 3 h ago" in words(root)
    set_voided(results[0], voided=False, reason="Human")
    assert "Decide 1 report or flagged win " in words(root)
    link = re.search('class="to-do" href="(.*?)"', client_of(root).get("/admin/").text)[1]
    assert client_of(root).get(link).context["cl"].result_count == 1


def test_an_address_waits_if_it_is_unconfirmed_and_its_mail_failed(noon, root):
    for name, verified, failed in [("Ann", False, True), ("bo", True, True), ("cy", False, False)]:
        address = f"{name}@example.org"
        EmailAddress.objects.create(user=make_user(name), email=address, verified=verified)
        for subject in ("One", "Two"):
            Mail.objects.create(to=address.lower(), subject=subject, has_failed=failed)
    assert "Mail has failed to reach 1 of them" in words(root)


def test_tomorrows_daily_is_described_and_not_shown(noon, root):
    daily = make_daily(utc("2030-05-02 00:00").date())
    page = words(root)
    assert "Thursday 2 May is dealt, and opens in 12 hours" in page
    assert f"Its par is {daily.par}." in page
    assert daily.layout.board[:11] not in page
    assert daily.solution[:11] not in page


def test_the_queue_is_that_of_every_process_that_still_reports(noon, root, set_time, monkeypatch):
    def report(name, *load):
        monkeypatch.setattr(pool, "load", lambda: Load(*load))
        Reporter(name).report()

    report("gone", 50, 50, 50)
    set_time("2030-05-01 12:01")
    report("one", 9, 9, 9)
    report("one", 2, 3, 0)  # started again
    report("two", 1, 4, 5)
    page = words(root)
    assert "Searches running 3 Queued for hints 7 Queued for other work 5" in page
    assert page.count("Stopped, or cut off") == 1
    set_time("2030-05-01 13:01")
    forget_silent()
    assert {process.name for process in Process.objects.all()} == {"one", "two"}


def test_a_task_that_fails_in_one_process_shows_until_it_works_there(noon, root, set_time):
    failures = [OperationalError("password=hunter2")]

    def sweep():
        if failures:
            raise failures.pop()

    scheduler.every(120, sweep, "Sweep")
    Reporter("one").report()
    assert "Sweep 2 min On its first run" in words(root)
    for name, time in [("one", "12:00:01"), ("two", "12:00:05")]:
        set_time(f"2030-05-01 {time}")
        scheduler.run("Sweep", sweep)
        Reporter(name).report()
    set_time("2030-05-01 12:00:12")
    page = words(root)
    assert "Sweep. Failed with OperationalError on one." in page
    assert "Sweep 2 min 7 s ago" in page
    assert "hunter2" not in page
    Reporter("one").report()
    assert "None is failing" in words(root)


def test_a_task_that_does_not_end_shows(noon, root, set_time):
    def stuck():
        set_time("2030-05-01 12:20")
        Reporter("one").report()

    scheduler.every(2, stuck, "Sweep")
    scheduler.run("Sweep", stuck)
    assert "Sweep. Running for 20 min on one." in words(root)


def test_jobs_that_fail_or_wait_are_counted(noon, root, monkeypatch):
    monkeypatch.setattr(jobs, "tasks", {})

    @jobs.task("sweep", "Sweep")
    def sweep(room):
        raise ValueError("password=hunter2")

    for room in (1, 2):
        sweep.enqueue(room=room)
    sweep.enqueue(room=3, at=utc("2030-05-02 12:00"))
    scheduler.run(sweep.label, sweep.run_due)
    sweep.enqueue(room=4)
    Reporter("one").report()
    page = words(root)
    assert "Sweep. 2 jobs failed with ValueError, and will be tried again." in page
    assert ("Sweep. 1 job is waiting." in page, "Sweep Job 1 s ago" in page) == (True, True)
    assert ("hunter2" in page, "None is failing" in page) == (False, False)


@pytest.mark.parametrize("role", [None, "worker"])
def test_the_overview_and_the_probe_say_while_no_worker_runs(noon, root, client, set_time, role):
    def what_is_said():
        health = client.get("/healthz")
        assert health.status_code == 200
        return health.json()["worker"], health.json()["status"], "No worker is" in words(root)

    for other in ("web", "play"):
        Reporter(f"{other}-host", other).report()
    assert what_is_said() == ("down", "degraded", True)
    assert re.search(r"play-host Version \S+ started 1 s ago play ", words(root))
    Reporter("one", role).report()
    assert what_is_said() == ("ok", "ok", False)
    set_time("2030-05-01 12:00:31")
    assert what_is_said() == ("down", "degraded", True)


PANELS = {
    "view_day": "They are counted",
    "view_flag": "No report or flagged win",
    "change_emailaddress": "held up by mail",
    "view_daily": "Tomorrow's daily",
    "view_process": "The solver's queue",
}


@pytest.mark.parametrize("permission", ["view_club", *PANELS])
def test_each_panel_needs_its_permission(noon, permission):
    user = make_user(is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename=permission))
    page = words(user)
    assert {name for name, text in PANELS.items() if text in page} == {permission} & set(PANELS)
    assert ("Set-up" in page) is (permission == "view_process")
    assert "have permission" not in page


def test_an_apps_own_page_has_no_overview(noon, root):
    assert "Waiting for a decision" not in words(root, "/admin/games/")


def test_a_serving_process_reports_and_counts_by_itself_until_it_stops(transactional_db, root):
    with Site({"staff.reporting.REPORT_SECONDS": 0.2, "staff.days.SHOWN": 14}) as site:
        assert httpx.get(f"{site.url}/healthz", timeout=30, **LOCAL).json()["worker"] == "ok"
        name = f"127.0.0.1:{site.port} Version 0"
        expected = [name, r"Act on deadlines 5 s \d+ s ago", "Today 0 0 1 0"]
        wait_until(lambda: all(re.search(pattern, words(root)) for pattern in expected))
    assert name not in words(root)
