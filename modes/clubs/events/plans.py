"""What an organiser asks for, and whether it can be an event."""

import datetime as dt
from dataclasses import dataclass, replace

from django.utils import timezone

from core.zones import zone_named
from games.dealing.stock import require_offered
from games.engine.variants import STANDARD, parse_variant
from modes.clubs import refusals
from modes.clubs.models import USUAL_DEALS, USUAL_MINUTES, Event, RankedBy, checked_name

MOST_DEALS, MOST_MINUTES = 10, 60
SHORTEST, LONGEST = dt.timedelta(minutes=1), dt.timedelta(days=31)
WEEK = dt.timedelta(weeks=1)
_FURTHEST_AHEAD = dt.timedelta(days=366)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The terms of an event. Each but the last is a field of `Event`."""

    name: str
    starts_at: dt.datetime
    ends_at: dt.datetime
    deals: int = USUAL_DEALS
    by: str = RankedBy.TIME
    minutes: int = USUAL_MINUTES
    variant: str = str(STANDARD)
    difficulty: str = ""
    time_zone: str = "UTC"
    repeats: bool = False


def checked(plan: Plan, event: Event | None = None) -> Plan:
    """Returns a new plan, or that of `event`, as it is stored, with times in UTC; or refuses it."""
    name = checked_name(plan.name, was=event.name if event else "")
    zone = zone_named(plan.time_zone)
    for field, most in (("deals", MOST_DEALS), ("minutes", MOST_MINUTES)):
        if not 1 <= getattr(plan, field) <= most:
            raise refusals.OutOfRange(field=field, least=1, most=most)
    variant = str(require_offered(parse_variant(plan.variant)))
    start, end = _checked_window(plan.starts_at, plan.ends_at)
    by_the_clock = end.astimezone(zone) - start.astimezone(zone)
    if plan.repeats and min(by_the_clock, end - start) > WEEK:
        raise refusals.RepeatTooLong
    return replace(
        plan, name=name, time_zone=zone.key, variant=variant, starts_at=start, ends_at=end
    )


def this_week(zone: dt.tzinfo) -> tuple[dt.datetime, dt.datetime]:
    return week_of(timezone.localdate(timezone=zone), zone)


def week_of(day: dt.date, zone: dt.tzinfo) -> tuple[dt.datetime, dt.datetime]:
    """Returns the start of the day's Monday and the end of its Sunday."""
    monday = dt.datetime.combine(day - dt.timedelta(days=day.weekday()), dt.time(), zone)
    return monday, monday + WEEK


def _checked_window(start: dt.datetime, end: dt.datetime) -> tuple[dt.datetime, dt.datetime]:
    """Returns the window in UTC, or refuses it. A start that has passed opens the event at once."""
    now = timezone.now()
    # As spans from now, since a far date would overflow in UTC.
    to_start, to_end = start - now, end - now
    if to_end <= to_start:
        raise refusals.WindowBackToFront
    if to_end <= dt.timedelta():
        raise refusals.WindowInThePast
    if to_end - to_start < SHORTEST:
        raise refusals.WindowTooShort
    if to_end - to_start > LONGEST:
        raise refusals.WindowTooLong(most=LONGEST.days)
    if to_start > _FURTHEST_AHEAD:
        raise refusals.StartsTooLate
    return now + to_start, now + to_end
