"""The panels of the admin's first page. Each is read only for staff who may see it."""

import datetime as dt
from collections.abc import Callable
from typing import Any

from allauth.account.models import EmailAddress
from django import template
from django.contrib.admin.models import LogEntry
from django.db.models import Count
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Mail
from core.admin import may_open
from games.dealing.dailies import today
from games.models import Daily
from reports import queue
from staff import days, reporting, task_status
from staff.models import Process

Panel = dict[str, Any]

register = template.Library()
register.filter(task_status.span)


@register.inclusion_tag("admin/overview/panels.html")
def overview(request: HttpRequest) -> dict[str, object]:
    """Returns the contents of each panel that the user may see, by its name."""
    panels = {
        name: read()
        for name, (read, *permissions) in _PANELS.items()
        if any(map(request.user.has_perm, permissions))
    }
    if queue.is_open_to(request):
        panels["cases"] = queue.waiting_for(request)
    return {"request": request, **panels}


def _days() -> Panel:
    rows = days.latest()
    return {
        "rows": rows,
        "today": rows[0] if rows and rows[0].date == today() else None,
        "most_games": max((day.games for day in rows), default=0),
        "is_quiet": not any(day.players or day.sign_ups for day in rows),
    }


def _addresses() -> Panel:
    """Counts the addresses that cannot be confirmed, since the mail does not get there."""
    unconfirmed = EmailAddress.objects.filter(verified=False).values(address=Lower("email"))
    failed = Mail.objects.filter(has_failed=True, to__in=unconfirmed)
    return failed.aggregate(count=Count("to", distinct=True))


def _tomorrow() -> Panel:
    date = today() + dt.timedelta(days=1)
    return {
        "daily": Daily.objects.select_related("layout").filter(date=date).first(),
        "opens_at": Daily(date=date).opens_at,
    }


def _processes() -> Panel:
    """Returns the serving processes, the solver's load in them, and the state of the tasks."""
    processes = list(Process.objects.order_by("name"))
    serving = [process for process in processes if not process.is_silent]
    runs = task_status.last_runs(serving)
    job_groups = task_status.job_groups()
    return {
        "rows": processes,
        "is_any_serving": bool(serving),
        "searching": sum(process.solver["searching"] for process in serving),
        "for_players": sum(process.solver["for_players"] for process in serving),
        "for_later": sum(process.solver["for_later"] for process in serving),
        "tasks": {
            "has_worker": reporting.is_a_worker_running(processes),
            "runs": runs,
            "troubled": [run for run in runs if run.troubles],
            "failing_jobs": [group for group in job_groups if group.error],
            "waiting_jobs": [group for group in job_groups if not group.error],
        },
    }


# As in the admin's lists, whoever may change a thing may view it.
_PANELS: dict[str, tuple[Callable[[], Panel], *tuple[str, ...]]] = {
    "days": (_days, "staff.view_day"),
    "addresses": (_addresses, "account.view_emailaddress", "account.change_emailaddress"),
    "tomorrow": (_tomorrow, "games.view_daily", "games.change_daily"),
    "processes": (_processes, "staff.view_process"),
}


@register.filter
def opens_for(entry: LogEntry, request: HttpRequest) -> bool:
    """Says whether what a log entry is about is still there, and the viewer may see it."""
    model = entry.content_type.model_class() if entry.content_type else None
    return model is not None and may_open(request, model, entry.object_id)


@register.filter
def ago(moment: dt.datetime) -> str:
    return f"{task_status.span(max((timezone.now() - moment).total_seconds(), 1))} ago"
