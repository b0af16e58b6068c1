"""The job queue: work that a transaction leaves for a worker, and that outlives any crash.

A job is a row, so it commits or rolls back with whatever asked for it. A worker claims it for a
while, keeps renewing the claim, and deletes it when it is done. If the worker dies, the claim runs
out and another runs the job again.
"""

import datetime as dt
import json
import logging
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from core.models import Job
from core.realtime import pubsub

logger = logging.getLogger(__name__)

# What a task may return. It is called in the transaction that deletes the job, so exactly once.
Store = Callable[[], object]
Function = Callable[..., Store | None]

TOPIC = "jobs"
CLAIM_SECONDS = 30
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 15, 3600

tasks: dict[str, "Task"] = {}
_claimed: dict[int, Job] = {}  # by this process
_claims_lock = threading.Lock()


@dataclass(frozen=True)
class Task:
    """A kind of job. Its function may run again after a crash, so that must do no harm."""

    name: str  # stored in its jobs
    label: str  # shown to staff
    function: Function

    def enqueue(self, *, at: dt.datetime | None = None, **arguments: Any) -> None:
        """Adds a job in the caller's transaction. Equal jobs that are due together run as one."""
        encoded = json.dumps(arguments, sort_keys=True)
        Job.objects.create(task=self.name, arguments=encoded, due_at=at or timezone.now())
        pubsub.publish_on_commit(TOPIC, {})

    def run_due(self) -> None:
        """Runs its jobs, one at a time, until none is due."""
        while job := self._due().order_by("due_at", "pk").first():
            if self._claim(job):
                self._run(job)

    def _due(self) -> QuerySet[Job]:
        return Job.objects.filter(task=self.name, due_at__lte=timezone.now())

    def _claim(self, job: Job) -> bool:
        if not _if_still_held(job).update(claims=job.claims + 1, due_at=_after(CLAIM_SECONDS)):
            return False
        job.claims += 1
        # These are committed, so the run that is about to begin sees whatever they were added for.
        self._due().filter(arguments=job.arguments).exclude(pk=job.pk).delete()
        return True

    def _run(self, job: Job) -> None:
        with _claims_lock:
            _claimed[job.pk] = job
        try:
            store = self.function(**json.loads(job.arguments))
            with transaction.atomic():
                # If the claim ran out and another worker took over, only that one stores.
                if _if_still_held(job).delete()[0] and store:
                    store()
        except OperationalError:
            raise  # an outage, which the other jobs would meet too
        except Exception as error:
            logger.exception("The job %s failed, and will be tried again", job)
            _release(job)
            wait = min(_FIRST_RETRY_SECONDS * 2 ** (job.claims - 1), _LONGEST_RETRY_SECONDS)
            # Only the class is kept, since a message may quote a password.
            _if_still_held(job).update(due_at=_after(wait), error=type(error).__name__)
        finally:
            _release(job)


def task(name: str, label: str) -> Callable[[Function], Task]:
    """Makes a function a task. Its module must be imported by its app's `ready`."""

    def register(function: Function) -> Task:
        if name in tasks:
            raise ImproperlyConfigured(f"Two tasks are called {name!r}.")
        tasks[name] = Task(name, label, function)
        return tasks[name]

    return register


def next_due() -> Iterable[tuple[Task, dt.datetime]]:
    """Returns each task that has jobs, with the time at which its first is due."""
    firsts = Job.objects.filter(task__in=tasks).values_list("task").annotate(Min("due_at"))
    return [(tasks[name], due_at) for name, due_at in firsts]


def renew_claims() -> None:
    """Keeps other workers off the jobs that this process is running, however long they take."""
    with _claims_lock:
        for job in _claimed.values():
            soon = _after(CLAIM_SECONDS * 2 / 3)
            _if_still_held(job).filter(due_at__lt=soon).update(due_at=_after(CLAIM_SECONDS))


def _release(job: Job) -> None:
    with _claims_lock:
        _claimed.pop(job.pk, None)


def _if_still_held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, claims=job.claims)


def _after(seconds: float) -> dt.datetime:
    return timezone.now() + dt.timedelta(seconds=seconds)
