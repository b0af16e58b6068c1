import datetime as dt
from typing import Any

from django import template
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from core.admin import may_open
from staff.overview import panels_for
from staff.spans import span

register = template.Library()
register.filter(span)


@register.inclusion_tag("admin/overview/panels.html")
def overview(user: User) -> dict[str, Any]:
    return panels_for(user)


@register.filter
def opens_for(entry: LogEntry, request: HttpRequest) -> bool:
    """Says whether what a log entry is about is still there, and the viewer may see it."""
    model = entry.content_type.model_class() if entry.content_type else None
    return model is not None and may_open(request, model, entry.object_id)


@register.filter
def ago(moment: dt.datetime) -> str:
    return f"{span(max((timezone.now() - moment).total_seconds(), 1))} ago"
