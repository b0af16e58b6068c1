from django import template
from django.db import Error

from about.models import Announcement
from core.caching import cached

register = template.Library()


@register.simple_tag
def announcement(*, refresh: bool) -> Announcement | None:
    """Returns the announcement as it was within the last 10 seconds, or with `refresh` now."""
    try:
        return cached("announcement", Announcement.current, refresh=refresh, lags=10)
    except Error:  # the page may be the one that says so
        return None
