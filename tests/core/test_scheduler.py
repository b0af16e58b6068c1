"""A real scheduler, with tasks of the tests' own."""

import asyncio
import datetime as dt
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import OperationalError
from django.utils import timezone

from core import jobs, scheduler
from core.models import Job
from tests.servers import wait_until


@pytest.fixture(autouse=True)
def no_tasks(transactional_db, monkeypatch, settings):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    monkeypatch.setattr(jobs, "tasks", {})
    monkeypatch.setattr(scheduler, "periodic", {})
    monkeypatch.setattr(scheduler, "records", {})
    monkeypatch.setattr(scheduler, "POLL_SECONDS", 3600)


@contextmanager
def a_worker():
    async def work():
        running = asyncio.create_task(scheduler.Scheduler().run_for_ever())
        await asyncio.to_thread(stop.wait)
        running.cancel()

    stop = threading.Event()
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, work())
        try:
            wait_until(lambda: scheduler.is_running)
            yield
        finally:
            stop.set()


def test_a_job_is_started_by_its_message_or_its_time_with_no_poll():
    ran = []
    note = jobs.task("note", "Note")(lambda word: ran.append(word))
    with a_worker():
        note.enqueue(word="soon", at=timezone.now() + dt.timedelta(seconds=0.5))
        wait_until(lambda: not Job.objects.exists())
        note.enqueue(word="now")
        wait_until(lambda: not Job.objects.exists())
    assert ran == ["soon", "now"]


def test_slow_tasks_hold_up_no_other_and_their_threads_end_with_them():
    def task_threads():
        return {thread for thread in threading.enumerate() if thread.name.startswith("task")}

    release, ticks, before = threading.Event(), [], task_threads()
    for number in range(20):
        scheduler.every(3600, release.wait, f"Slow {number}")
    scheduler.every(0.01, lambda: ticks.append(1), "Tick")
    slow = jobs.task("slow", "Slow")(lambda: release.wait() and None)
    quick = jobs.task("quick", "Quick")(lambda: None)
    with a_worker():
        try:
            slow.enqueue()
            quick.enqueue()
            wait_until(lambda: len(ticks) > 3 and not quick.pending())
        finally:
            release.set()
        wait_until(lambda: not slow.pending() and len(task_threads() - before) <= 3)


def test_the_claim_on_a_running_job_is_renewed(monkeypatch):
    monkeypatch.setattr(scheduler, "POLL_SECONDS", 0.1)
    monkeypatch.setattr(jobs, "CLAIM_SECONDS", 60)
    release = threading.Event()
    slow = jobs.task("slow", "Slow")(lambda: release.wait() and None)
    slow.enqueue()
    with a_worker():
        try:
            claimed = wait_until(slow.pending().filter(claims=1).first)
            monkeypatch.setattr(jobs, "CLAIM_SECONDS", 600)  # so the claim has little left
            wait_until(slow.pending().filter(due_at__gt=claimed.due_at).exists)
        finally:
            release.set()
        wait_until(lambda: not slow.pending())


def test_the_scheduler_outlives_failures_of_a_task_and_of_the_queue(monkeypatch):
    def next_due(names):
        if failures:
            raise failures.pop()
        return real_next_due(names)

    failures, real_next_due, tries = [OperationalError(), ValueError()], jobs.next_due, []
    monkeypatch.setattr(jobs, "next_due", next_due)
    monkeypatch.setattr(scheduler, "POLL_SECONDS", 0.1)
    scheduler.every(0.01, lambda: tries.append(1) or 1 / 0, "Broken")
    jobs.task("quick", "Quick")(lambda: None).enqueue()
    with a_worker():
        wait_until(lambda: len(tries) > 1 and not Job.objects.exists())
    assert scheduler.records["Broken"].error == "ZeroDivisionError"
