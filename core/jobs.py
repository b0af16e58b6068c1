"""The job queue: work that a transaction leaves for a worker, and that outlives any crash.

A job is a row, so it commits or rolls back with whatever asked for it. A worker claims it for a
while, keeps renewing the claim, and deletes it when it is done. If the worker dies, the claim runs
out and another runs the job again.
"""

import datetime as dt
import json
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from core import metrics
from core.models import Job
from core.realtime import pubsub
from core.refusals import Unavailable

logger = logging.getLogger(__name__)

# What a task may return. It is called in the transaction that deletes the job, so exactly once.
Store = Callable[[], object]
Function = Callable[..., Store | None]

TOPIC = "jobs"
CLAIM_SECONDS = 30
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 15, 3600

tasks: dict[str, "Task"] = {}
_claimed: set[Job] = set()  # by this process


class TryAgain(Exception):
    """A failure that a task expects, with its own wait. Raise it `from` the cause."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


@dataclass(frozen=True)
class Task:
    """A kind of job.

    Its function may run again after a crash, or in two workers at once, so neither may do harm.
    Its arguments are ids: a job outlives what it is about, and must then hold nothing of it.
    """

    name: str  # stored in its jobs
    label: str  # shown to staff
    function: Function

    def enqueue(self, *, at: dt.datetime | None = None, **arguments: Any) -> None:
        """Adds a job in the caller's transaction. Equal jobs that are due together run as one."""
        Job.objects.create(
            task=self.name, arguments=_encode(arguments), due_at=at or timezone.now()
        )
        pubsub.publish_on_commit(TOPIC, {})

    def reschedule(self, *, at: dt.datetime | None = None, **arguments: Any) -> None:
        """Adds a job in place of any equal ones. One of those that is running stores nothing."""
        with transaction.atomic():
            self.pending(**arguments).delete()
            self.enqueue(at=at, **arguments)

    def pending(self, **arguments: Any) -> QuerySet[Job]:
        """Returns the jobs with these arguments, whether they are waiting or running."""
        return Job.objects.filter(task=self.name, arguments=_encode(arguments))

    def run_due(self) -> None:
        """Runs its jobs, one at a time, until none is due. Only a database outage raises."""
        while job := self._due().order_by("due_at", "pk").first():
            if _claim(job):
                self._drop_duplicates(job)
                self._run(job)

    def _due(self) -> QuerySet[Job]:
        return Job.objects.filter(task=self.name, due_at__lte=timezone.now())

    def _drop_duplicates(self, job: Job) -> None:
        """Deletes the equal jobs that are due, since the coming run sees what they were for."""
        duplicates = self._due().filter(arguments=job.arguments).exclude(pk=job.pk)
        if duplicates.exists():  # on SQLite, even deleting nothing would wait for the write lock
            duplicates.delete()

    def _run(self, job: Job) -> None:
        _claimed.add(job)
        outcome = "failed"
        try:
            store = self.function(**json.loads(job.arguments))
            with transaction.atomic():
                # If the claim ran out and another worker took over, only that one stores.
                was_held, _ = _if_still_held(job).delete()
                if was_held and store:
                    store()
            outcome = "done"
        except TryAgain as failure:
            _put_off(job, failure.__cause__ or failure, failure.seconds)
        except (InterfaceError, OperationalError, Unavailable) as error:
            logger.warning("The job %s will be tried again: %s", job, error)
            _put_off(job, error, _retry_seconds(job))
        except Exception as error:
            logger.exception("The job %s failed, and will be tried again", job)
            _put_off(job, error, _retry_seconds(job))
        finally:
            _claimed.discard(job)
            metrics.JOBS.labels(self.name, outcome).inc()


def task(name: str, label: str) -> Callable[[Function], Task]:
    """Makes a function a task. Its module must be imported by its app's `ready`."""

    def register(function: Function) -> Task:
        if name in tasks:
            raise ImproperlyConfigured(f"Two tasks are called {name!r}.")
        tasks[name] = Task(name, label, function)
        return tasks[name]

    return register


def next_due(names: Iterable[str]) -> dict[str, dt.datetime]:
    """Returns the time at which the first job is due, for each of these tasks that has any."""
    return dict(Job.objects.filter(task__in=names).values_list("task").annotate(Min("due_at")))


def renew_claims() -> None:
    """Keeps other workers off the jobs that this process is running, however long they take."""
    for job in _claimed.copy():
        if job.due_at < _after(CLAIM_SECONDS * 2 / 3):
            job.due_at = _after(CLAIM_SECONDS)
            _if_still_held(job).update(due_at=job.due_at)


def _claim(job: Job) -> bool:
    """Takes the job for this process. Returns False if another was sooner."""
    unclaimed = _if_still_held(job)
    if job.claims and not job.error:
        job.error = "Interrupted"
    job.claims += 1
    # Claims grow longer, so that a job which kills its worker does that ever less often.
    job.due_at = _after(max(CLAIM_SECONDS, _retry_seconds(job)))
    return bool(unclaimed.update(claims=job.claims, due_at=job.due_at, error=job.error))


def _put_off(job: Job, error: BaseException, seconds: float) -> None:
    """Records a failure. Only its class is kept, since a message may quote a password."""
    _if_still_held(job).update(due_at=_after(seconds), error=type(error).__name__)


def _if_still_held(job: Job) -> QuerySet[Job]:
    """Returns the job's row, unless it has been claimed again since `job` was read."""
    return Job.objects.filter(pk=job.pk, claims=job.claims)


def _retry_seconds(job: Job) -> int:
    return min(_FIRST_RETRY_SECONDS << (job.claims - 1), _LONGEST_RETRY_SECONDS)


def _encode(arguments: dict[str, Any]) -> str:
    return json.dumps(arguments, sort_keys=True)


def _after(seconds: float) -> dt.datetime:
    return timezone.now() + dt.timedelta(seconds=seconds)
