"""An event's times, in words.

A date or an hour is a `<time>` in the event's zone, which `local-times.js` puts in the reader's.
"""

import datetime as dt
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext_lazy, pgettext

from core import formats
from modes.clubs.models import Event

_MINUTE = dt.timedelta(minutes=1)
# Django has such a set for `naturaltime`, but its German is in the wrong case.
_AFTER_IN = {
    # Translators: As in "Closes in 2 days, 3 hours".
    "year": npgettext_lazy("after “in”", "%(num)d year", "%(num)d years", "num"),
    "month": npgettext_lazy("after “in”", "%(num)d month", "%(num)d months", "num"),
    "week": npgettext_lazy("after “in”", "%(num)d week", "%(num)d weeks", "num"),
    "day": npgettext_lazy("after “in”", "%(num)d day", "%(num)d days", "num"),
    "hour": npgettext_lazy("after “in”", "%(num)d hour", "%(num)d hours", "num"),
    "minute": npgettext_lazy("after “in”", "%(num)d minute", "%(num)d minutes", "num"),
}


def window(event: Event) -> str:
    """Returns a `<time>` that says when the event opens and closes."""
    start, end = event.starts_at.astimezone(event.zone), event.ends_at.astimezone(event.zone)
    in_days = start.time() == end.time() == dt.time()
    last = end - dt.timedelta(1) if in_days else end
    is_this_year = start.year == last.year == timezone.localdate(timezone=event.zone).year

    def date(moment: dt.datetime) -> str:
        if is_this_year:
            return formats.day(moment, "short weekday")
        # Translators: Sat 2 Jan 2027, in the letters of Django's `date` filter.
        return date_format(moment, pgettext("date format", "D j M Y"))

    def date_and_time(moment: dt.datetime) -> str:
        # Translators: "Sat 2 Jan, 18:30".
        return _("{date}, {time}").format(date=date(moment), time=f"{moment:%H:%M}")

    if in_days:
        first, second = date(start), date(last)
    else:
        first = date_and_time(start)
        second = f"{end:%H:%M}" if start.date() == end.date() else date_and_time(end)
    # Translators: When an event is open: "Mon 4 Jan to Sun 10 Jan", "Sat 2 Jan, 18:30 to 19:15".
    text = first if first == second else _("{start} to {end}").format(start=first, end=second)
    return _element("window", _in_zone(text, event.time_zone), start, end)


def hour(moment: dt.datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return _element("hour", _in_zone(f"{local:%H:%M}", zone), local)


def local_day(moment: dt.datetime, zone: str = "UTC") -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return _element("day", formats.day(local, "short with year"), local)


def roughly_to(moment: dt.datetime) -> str:
    """Writes the time left to a moment in words, such as "2 hours", to stand after a label."""
    if moment - timezone.now() < _MINUTE:
        return _("less than a minute")
    return timeuntil(moment + _MINUTE / 2)  # which rounds down


def roughly_in(moment: dt.datetime) -> str:
    """Writes the same to follow "in", after which German has another case."""
    if moment - timezone.now() < _MINUTE:
        return pgettext("after “in”", "less than a minute")
    return timeuntil(moment + _MINUTE / 2, time_strings=_AFTER_IN)  # type: ignore[arg-type]


def time_to(moment: dt.datetime) -> str:
    """Writes the time left to a moment, as the page's script goes on to write it."""
    left = max(moment - timezone.now(), dt.timedelta())
    hours, minutes, seconds = left.seconds // 3600, left.seconds // 60 % 60, left.seconds % 60
    if left.days:
        # Translators: A countdown, under "Opens in" or "Closes in". "h" is for hours.
        text = ngettext("{count} day {hours} h", "{count} days {hours} h", left.days)
        return text.format(count=left.days, hours=hours)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _in_zone(when: str, zone: str) -> str:
    place = zone.rpartition("/")[2].replace("_", " ")
    if place == "UTC":
        # Translators: {when} is a time of day, or a span of dates.
        return _("{when}, UTC").format(when=when)
    # Translators: "18:30, New York time". The city that names a time zone is in English.
    return _("{when}, {city} time").format(when=when, city=place)


def _element(kind: str, text: str, start: dt.datetime, end: dt.datetime | None = None) -> str:
    return format_html(
        '<time datetime="{}" data-local="{}"{}>{}</time>',
        start.isoformat(timespec="seconds"),
        kind,
        format_html(' data-ends="{}"', end.isoformat(timespec="seconds")) if end else "",
        text,
    )
