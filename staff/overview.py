"""The panels of the admin's first page. Each is read only for staff who may see it."""

import datetime as dt
from collections.abc import Callable
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import Count, Min
from django.db.models.functions import Lower

from accounts.models import Mail, User
from games.dealing.dailies import today
from games.models import Daily, Flag, FollowUp
from staff import days
from staff.chore_runs import last_runs
from staff.models import Process

Panel = dict[str, Any]


def panels_for(user: User) -> dict[str, Panel]:
    return {
        name: read()
        for name, (read, *permissions) in _PANELS.items()
        if any(map(user.has_perm, permissions))
    }


def _days() -> Panel:
    rows = days.latest()
    return {
        "rows": rows,
        "today": rows[0] if rows and rows[0].date == today() else None,
        "most_games": max((it.games for it in rows), default=0),
        "is_quiet": not any(it.players or it.sign_ups for it in rows),
    }


def _flags() -> Panel:
    waiting = Flag.objects.filter(is_settled=False)
    return waiting.aggregate(count=Count("pk"), oldest=Min("raised_at"))


def _addresses() -> Panel:
    """Those that their players cannot confirm, since the mail does not get there."""
    unconfirmed = EmailAddress.objects.filter(verified=False).values(address=Lower("email"))
    failed = Mail.objects.filter(has_failed=True, to__in=unconfirmed)
    return failed.aggregate(count=Count("to", distinct=True))


def _tomorrow() -> Panel:
    date = today() + dt.timedelta(days=1)
    return {
        "daily": Daily.objects.select_related("layout").filter(date=date).first(),
        "opens_at": Daily(date=date).opens_at,
    }


def _machinery() -> Panel:
    processes = list(Process.objects.order_by("name"))
    serving = [it for it in processes if not it.is_silent]
    tasks = FollowUp.objects.values_list("task").annotate(Count("pk")).order_by("task")
    return {
        "processes": processes,
        "serving": serving,
        "searching": sum(it.solver["searching"] for it in serving),
        "for_players": sum(it.solver["for_players"] for it in serving),
        "for_later": sum(it.solver["for_later"] for it in serving),
        "chores": (chores := last_runs(serving)),
        "troubled": [it for it in chores if it.troubles],
        "backlogs": [(task.replace("_", " "), count) for task, count in tasks],
    }


# As in the admin's lists, whoever may change a thing may view it.
_PANELS: dict[str, tuple[Callable[[], Panel], *tuple[str, ...]]] = {
    "days": (_days, "staff.view_day"),
    "flags": (_flags, "games.view_flag", "games.change_flag"),
    "addresses": (_addresses, "account.view_emailaddress", "account.change_emailaddress"),
    "tomorrow": (_tomorrow, "games.view_daily", "games.change_daily"),
    "machinery": (_machinery, "staff.view_process"),
}
