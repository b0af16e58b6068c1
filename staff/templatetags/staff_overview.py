import datetime as dt
from typing import Any

from django import template
from django.utils import timezone

from accounts.models import User
from staff.overview import panels_for
from staff.spans import span

register = template.Library()
register.filter(span)


@register.inclusion_tag("admin/overview/panels.html")
def overview(user: User) -> dict[str, Any]:
    return panels_for(user)


@register.filter
def ago(moment: dt.datetime) -> str:
    return f"{span(max((timezone.now() - moment).total_seconds(), 1))} ago"
