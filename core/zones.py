"""Time zones, by the names that people and browsers give."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from core.refusals import UnknownTimeZone


def zone_named(text: str) -> ZoneInfo:
    if not (name := zone_names().get(text.strip().lower().replace(" ", "_"))):
        raise UnknownTimeZone(text=text[:40])
    return ZoneInfo(name)


@cache
def zone_names() -> dict[str, str]:
    """Returns each time zone's name, by that name in lower case."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime", "Factory"})}
