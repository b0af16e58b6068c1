"""The reports that serving processes make of themselves, so that any of them can show all."""

import datetime as dt
import logging
import threading
from collections.abc import Callable, Iterable
from dataclasses import asdict
from importlib.metadata import version

from django.db import Error, close_old_connections
from django.utils import timezone

from core import scheduler
from games.solver import pool
from staff.models import REPORT_SECONDS, Process

logger = logging.getLogger(__name__)

_SILENT_KEPT_FOR = dt.timedelta(hours=1)
_STOP_SECONDS = 2  # a frozen database must not hold up a stop


class Reporter:
    """A context manager that reports this process, and withdraws the report as it ends.

    It has a thread of its own, since only a worker has a scheduler.
    """

    def __init__(self, name: str, role: str | None = None) -> None:
        self._process = Process(
            name=name, role=role or "", version=version("freecell-site"), started_at=timezone.now()
        )
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_reporting, name="reporter", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._thread.join(_STOP_SECONDS)

    def report(self) -> None:
        """Stores the solver's load and, in a worker, the last run of each task."""
        process = self._process
        records = list(scheduler.records.values()) if process.is_worker else []
        process.tasks = [asdict(record) for record in records]
        process.solver = pool.load()._asdict()
        process.reported_at = timezone.now()
        process.save()

    def _keep_reporting(self) -> None:
        _try_to_store(self.report)
        while not self._stopping.wait(REPORT_SECONDS):
            _try_to_store(self.report)
        _try_to_store(self._process.delete)


def is_a_worker_running(processes: Iterable[Process]) -> bool:
    """Returns whether this process runs the tasks, or one of `processes` that still reports."""
    if scheduler.is_running:
        return True
    return any(process.is_worker and not process.is_silent for process in processes)


def forget_silent() -> None:
    """Deletes the reports of processes that died over an hour ago."""
    Process.objects.filter(reported_at__lt=timezone.now() - _SILENT_KEPT_FOR).delete()


def _try_to_store(change: Callable[[], object]) -> None:
    try:
        change()
    except Error as error:
        logger.warning("This process could not report to the overview: %s", error)
    finally:
        close_old_connections()
