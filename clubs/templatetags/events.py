import datetime as dt
from typing import Any, NamedTuple

from django import template
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from clubs.access import is_known_to
from clubs.events import scoring
from clubs.events.grid import Cell
from clubs.models import Attempt, Event, EventPhase
from games.models import Game

register = template.Library()
register.filter(scoring.figure)
register.filter(scoring.written)


class AtTheTable(NamedTuple):
    event: Event
    number: int
    next_number: int | None


@register.filter
def window(event: Event) -> str:
    """In its own time zone, which is named."""
    start, end = (it.astimezone(event.zone) for it in (event.starts_at, event.ends_at))
    place = event.time_zone.rpartition("/")[2].replace("_", " ")
    zone = place if place == "UTC" else f"{place} time"
    if start.time() == end.time() == dt.time():
        days = dict.fromkeys(format_date(it, "D j M") for it in (start, end - dt.timedelta(1)))
        return f"{' to '.join(days)}, {zone}"
    to = format_date(end, "H:i" if start.date() == end.date() else "D j M, H:i")
    return f"{format_date(start, 'D j M, H:i')} to {to}, {zone}"


@register.filter
def day(event: Event) -> str:
    return format_date(event.starts_at.astimezone(event.zone), "j M Y")


@register.filter
def time_to(moment: dt.datetime) -> str:
    """As the page's script goes on to write it."""
    left = max(moment - timezone.now(), dt.timedelta())
    hours, minutes, seconds = left.seconds // 3600, left.seconds // 60 % 60, left.seconds % 60
    if left.days:
        return f"{left.days} day{'s' * (left.days > 1)} {hours} h"
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def in_a_grid(cell: Cell) -> str:
    """Not a template, since a page has hundreds."""
    if not cell.summary:
        return "\N{EN DASH}"
    points = "" if cell.half_points is None else scoring.figure(cell.half_points)
    text = format_html("<b>{}</b> <small>{}</small>", points, cell.summary)
    return format_html('<a href="{}">{}</a>', cell.replay_url, text) if cell.game else text


@register.simple_tag(takes_context=True)
def at_the_table(context: Any, game: Game) -> AtTheTable | None:
    """None for a player who has left the club, and still has their own games."""
    known = Attempt.objects.filter(is_known_to(context["user"].pk, "round__event__"))
    if not (attempt := known.filter(entrant__game=game).select_related("round__event").first()):
        return None
    event = attempt.round.event
    played = Attempt.objects.filter(entry=attempt.entry_id).values_list("round__number", flat=True)
    left = (
        set(range(1, event.deals + 1)).difference(played) if event.phase is EventPhase.OPEN else ()
    )
    return AtTheTable(event, attempt.round.number, min(left, default=None))
