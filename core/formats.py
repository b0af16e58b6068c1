"""Dates and ranks in the reader's language, where Django's own formats have none."""

import datetime as dt

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.formats import date_format
from django.utils.translation import get_language, pgettext, pgettext_lazy

from core.languages import ENGLISH

# Beside Django's DATE_FORMAT (2 January 2027), MONTH_DAY_FORMAT and YEAR_MONTH_FORMAT.
_DAYS = {
    # Translators: 2 Jan, in the letters of Django's `date` filter.
    "short": pgettext_lazy("date format", "j M"),
    # Translators: 2 Jan 2027.
    "short with year": pgettext_lazy("date format", "j M Y"),
    # Translators: Saturday 2 January.
    "weekday": pgettext_lazy("date format", "l j F"),
    # Translators: Sat 2 Jan.
    "short weekday": pgettext_lazy("date format", "D j M"),
}


def day(date: dt.date, style: str) -> str:
    """Writes a date in one of the styles above."""
    return date_format(date, str(_DAYS[style]))


def nth(rank: int) -> str:
    """Writes a place in a ranking: "1st", "22nd"."""
    if get_language() == ENGLISH:
        return str(ordinal(rank))
    if rank == 1:
        # Translators: The first place in a ranking.
        return pgettext("rank", "1st")
    # Translators: Any other place in a ranking.
    return pgettext("rank", "{number}th").format(number=rank)
