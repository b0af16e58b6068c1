"""Each serving process writes down how it is doing, so that any of them can show all."""

import datetime as dt
from dataclasses import asdict
from importlib.metadata import version

from django.utils import timezone

from core import scheduler
from games.solver import pool
from staff.models import REPORT_SECONDS, Process

_SILENT_KEPT_FOR = dt.timedelta(hours=1)


class Reporter:
    def __init__(self, name: str) -> None:
        self._name, self._version = name, version("freecell-site")
        self._started_at = timezone.now()

    def begin(self) -> None:
        scheduler.every(REPORT_SECONDS, self.report, "Report to this page")
        scheduler.every(10 * scheduler.MINUTE, forget_silent, "Forget stopped processes")

    def report(self) -> None:
        facts = {
            "version": self._version,
            "started_at": self._started_at,
            "reported_at": timezone.now(),
            "solver": pool.load()._asdict(),
            "chores": [asdict(it) for it in scheduler.records()],
        }
        Process.objects.bulk_create(
            [Process(name=self._name, **facts)],
            update_conflicts=True,
            unique_fields=["name"],
            update_fields=list(facts),
        )


def forget_silent() -> None:
    Process.objects.filter(reported_at__lt=timezone.now() - _SILENT_KEPT_FOR).delete()
