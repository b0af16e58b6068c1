"""Each chore's last run, over all the processes that report."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from core.scheduler import MINUTE, Record
from staff.models import Process
from staff.spans import span

_LONG_SECONDS = 5 * MINUTE


class ChoreRun(NamedTuple):
    label: str
    interval: float | None
    ended_at: dt.datetime | None
    seconds: float
    troubles: list[str]  # of every process, since one that fails must not hide behind another


def last_runs(processes: Iterable[Process]) -> list[ChoreRun]:
    """Those in trouble first."""
    by_label: dict[str, list[tuple[Process, Record]]] = defaultdict(list)
    for process in processes:
        for fields in process.chores:
            by_label[fields["label"]].append((process, Record(**fields)))
    return sorted(map(_summary, by_label.values()), key=lambda it: (not it.troubles, it.label))


def _summary(reports: list[tuple[Process, Record]]) -> ChoreRun:
    last = max((record for _, record in reports), key=lambda it: it.ended_at or 0)
    ended_at = dt.datetime.fromtimestamp(last.ended_at, dt.UTC) if last.ended_at else None
    troubles = [trouble for it in reports if (trouble := _trouble(*it))]
    return ChoreRun(last.label, last.interval, ended_at, last.seconds, troubles)


def _trouble(process: Process, record: Record) -> str:
    running_for = record.running_since and process.reported_at.timestamp() - record.running_since
    if running_for and running_for > _LONG_SECONDS:
        return f"Running for {span(running_for)} on {process}"
    return f"Failed with {record.error} on {process}" if record.error else ""
