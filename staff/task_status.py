"""The state of the background work: each task's last run in any worker, and its jobs."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone

from core import jobs
from core.models import Job
from core.scheduler import MINUTE, Record
from staff.models import Process

_LONG_SECONDS = 5 * MINUTE
_UNITS = (("d", 86_400), ("h", 3600), ("min", 60), ("s", 1))


class LastRun(NamedTuple):
    label: str
    interval: float | None
    ended_at: dt.datetime | None
    seconds: float
    troubles: list[str]  # of every process, since one that fails must not hide behind another


class JobGroup(NamedTuple):
    """The jobs of one task that last failed with the same error, or have not failed."""

    label: str
    error: str
    size: int


def last_runs(processes: Iterable[Process]) -> list[LastRun]:
    """Returns each task's last run, those in trouble first."""
    by_label: dict[str, list[tuple[Process, Record]]] = defaultdict(list)
    for process in processes:
        for fields in process.tasks:
            by_label[fields["label"]].append((process, Record(**fields)))
    return sorted(map(_last_run, by_label.values()), key=lambda run: (not run.troubles, run.label))


def job_groups() -> list[JobGroup]:
    """Counts the jobs that have failed, and those that are due and that no worker has begun."""
    found = Job.objects.exclude(error="", due_at__gt=timezone.now())
    return sorted(
        JobGroup(jobs.tasks[name].label if name in jobs.tasks else name, error, size)
        for name, error, size in found.values_list("task", "error").annotate(Count("pk"))
    )


def span(seconds: float) -> str:
    """Writes a length of time in its largest whole unit, such as "3 min", to fit a phone."""
    for unit, length in _UNITS:
        if seconds >= length:
            return f"{int(seconds // length)}\xa0{unit}"
    return f"{max(round(seconds * 1000), 1)}\xa0ms"


def _last_run(reports: list[tuple[Process, Record]]) -> LastRun:
    last = max((record for _, record in reports), key=lambda record: record.ended_at or 0)
    ended_at = dt.datetime.fromtimestamp(last.ended_at, dt.UTC) if last.ended_at else None
    troubles = list(filter(None, (_trouble(*report) for report in reports)))
    return LastRun(last.label, last.interval, ended_at, last.seconds, troubles)


def _trouble(process: Process, record: Record) -> str:
    """Returns what is wrong with a task in one process, or an empty string."""
    running_for = record.running_since and process.reported_at.timestamp() - record.running_since
    if running_for and running_for > _LONG_SECONDS:
        return f"Running for {span(running_for)} on {process}"
    return f"Failed with {record.error} on {process}" if record.error else ""
