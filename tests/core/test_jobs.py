"""The job queue in one process. `tests/faults/test_jobs.py` kills real ones."""

import datetime as dt

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, transaction
from django.utils import timezone

from accounts.models import User
from core import jobs
from core.models import Job
from core.refusals import Unavailable


@pytest.fixture(autouse=True)
def empty_queue(db, set_time, monkeypatch):
    set_time("2030-05-01 12:00")
    monkeypatch.setattr(jobs, "tasks", {})
    Job.objects.all().delete()


def task(function):
    return jobs.task(function.__name__, "A test")(function)


def test_a_job_is_rolled_back_with_its_transaction_and_waits_for_its_time(time_machine):
    @task
    def note(word):
        noted.append(word)

    noted = []
    with transaction.atomic():
        note.enqueue(word="undone")
        transaction.set_rollback(True)
    note.enqueue(word="later", at=timezone.now() + dt.timedelta(seconds=5))
    note.enqueue(word="now")
    note.run_due()
    assert noted == ["now"]
    time_machine.shift(5)
    note.run_due()
    assert (noted, Job.objects.count()) == (["now", "later"], 0)


def test_equal_jobs_run_as_one_but_for_one_that_comes_during_the_run():
    @task
    def note(a, b):
        noted.append((a, b))
        if len(noted) == 1:
            note.enqueue(a=1, b=2)

    noted = []
    for arguments in ({"a": 1, "b": 2}, {"b": 2, "a": 1}, {"a": 2, "b": 1}):
        note.enqueue(**arguments)
    note.run_due()
    assert noted == [(1, 2), (2, 1), (1, 2)]


@pytest.mark.parametrize("error", [ValueError, OperationalError, Unavailable])
def test_a_job_that_fails_holds_up_no_other_and_is_tried_ever_less_often(
    time_machine, caplog, error
):
    @task
    def flaky(name):
        tries.append(name)
        if name == "bad" and tries.count(name) < 3:
            raise error

    tries, counts = [], []
    for name in ("bad", "good"):
        flaky.enqueue(name=name)
    flaky.run_due()
    assert (tries, Job.objects.get().error) == (["bad", "good"], error.__name__)
    assert ("Traceback" in caplog.text) == (error is ValueError)
    for seconds in (14, 1, 29, 1, 3600):
        time_machine.shift(seconds)
        flaky.run_due()
        counts.append(tries.count("bad"))
    assert counts == [1, 2, 2, 3, 3]


def test_a_store_that_fails_changes_nothing_and_keeps_its_job():
    def store():
        User.objects.create(username="half")
        raise ValueError

    @task
    def sign_up():
        return store

    sign_up.enqueue()
    sign_up.run_due()
    assert (User.objects.count(), Job.objects.get().error) == (0, "ValueError")


@pytest.mark.parametrize(("is_renewed", "expected"), [(True, [1]), (False, [2])])
def test_a_long_job_is_stored_once_and_is_taken_over_only_if_its_claim_lapses(
    time_machine, is_renewed, expected
):
    @task
    def search():
        runs.append(run := len(runs) + 1)
        for _ in range(10 if run == 1 else 0):
            time_machine.shift(jobs.CLAIM_SECONDS / 2)
            if is_renewed:
                jobs.renew_claims()
            search.run_due()  # as another worker would
        return lambda: stored.append(run)

    runs, stored = [], []
    search.enqueue()
    search.run_due()
    assert (stored, Job.objects.count()) == (expected, 0)


def test_a_job_that_is_rescheduled_while_it_runs_stores_nothing():
    @task
    def plan():
        plan.reschedule(at=tomorrow)
        return lambda: User.objects.create(username="stale")

    tomorrow = timezone.now() + dt.timedelta(days=1)
    plan.enqueue()
    plan.run_due()
    assert (User.objects.count(), Job.objects.get().due_at) == (0, tomorrow)


def test_two_tasks_cannot_share_a_name():
    task(print)
    with pytest.raises(ImproperlyConfigured):
        task(print)
