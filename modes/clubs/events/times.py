"""An event's times, in words.

A date or an hour is a `<time>` in the event's zone, which `local-times.js` puts in the reader's.
"""

import datetime as dt
from zoneinfo import ZoneInfo

from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.timesince import timeuntil

from modes.clubs.models import Event

_MINUTE = dt.timedelta(minutes=1)


def window(event: Event) -> str:
    """Returns a `<time>` that says when the event opens and closes."""
    start, end = event.starts_at.astimezone(event.zone), event.ends_at.astimezone(event.zone)
    in_days = start.time() == end.time() == dt.time()
    last = end - dt.timedelta(1) if in_days else end
    is_this_year = start.year == last.year == timezone.localdate(timezone=event.zone).year
    date = "D j M" if is_this_year else "D j M Y"
    if in_days:
        text = " to ".join(dict.fromkeys(format_date(edge, date) for edge in (start, last)))
    else:
        to = format_date(end, "H:i" if start.date() == end.date() else f"{date}, H:i")
        text = f"{format_date(start, f'{date}, H:i')} to {to}"
    return _element("window", f"{text}, {_place(event.time_zone)}", start, end)


def hour(moment: dt.datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return _element("hour", f"{local:%H:%M}, {_place(zone)}", local)


def day(moment: dt.datetime, zone: str = "UTC") -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return _element("day", format_date(local, "j M Y"), local)


def roughly_to(moment: dt.datetime) -> str:
    """Writes the time left to a moment in words, such as "2 hours"."""
    if moment - timezone.now() < _MINUTE:
        return "less than a minute"
    return timeuntil(moment + _MINUTE / 2)  # which rounds down


def time_to(moment: dt.datetime) -> str:
    """Writes the time left to a moment, as the page's script goes on to write it."""
    left = max(moment - timezone.now(), dt.timedelta())
    hours, minutes, seconds = left.seconds // 3600, left.seconds // 60 % 60, left.seconds % 60
    if left.days:
        return f"{left.days} day{pluralize(left.days)} {hours} h"
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _place(zone: str) -> str:
    place = zone.rpartition("/")[2].replace("_", " ")
    return place if place == "UTC" else f"{place} time"


def _element(kind: str, text: str, start: dt.datetime, end: dt.datetime | None = None) -> str:
    return format_html(
        '<time datetime="{}" data-local="{}"{}>{}</time>',
        start.isoformat(timespec="seconds"),
        kind,
        format_html(' data-ends="{}"', end.isoformat(timespec="seconds")) if end else "",
        text,
    )
