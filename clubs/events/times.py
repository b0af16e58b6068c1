"""An event's times, in words."""

import datetime as dt

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.timesince import timeuntil

from clubs.models import Event

_MINUTE = dt.timedelta(minutes=1)


def window(event: Event) -> str:
    """In its own time zone, which is named."""
    start, end = (it.astimezone(event.zone) for it in (event.starts_at, event.ends_at))
    place = event.time_zone.rpartition("/")[2].replace("_", " ")
    zone = place if place == "UTC" else f"{place} time"
    date = "D j M" if start.year == timezone.now().year else "D j M Y"
    if start.time() == end.time() == dt.time():
        days = dict.fromkeys(format_date(it, date) for it in (start, end - dt.timedelta(1)))
        return f"{' to '.join(days)}, {zone}"
    to = format_date(end, "H:i" if start.date() == end.date() else f"{date}, H:i")
    return f"{format_date(start, f'{date}, H:i')} to {to}, {zone}"


def day(event: Event) -> str:
    return format_date(event.starts_at.astimezone(event.zone), "j M Y")


def roughly_to(moment: dt.datetime) -> str:
    if moment - timezone.now() < _MINUTE:
        return "less than a minute"
    return timeuntil(moment + _MINUTE / 2)  # which rounds down


def time_to(moment: dt.datetime) -> str:
    """As the page's script goes on to write it."""
    left = max(moment - timezone.now(), dt.timedelta())
    hours, minutes, seconds = left.seconds // 3600, left.seconds // 60 % 60, left.seconds % 60
    if left.days:
        return f"{left.days} day{'s' * (left.days > 1)} {hours} h"
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
