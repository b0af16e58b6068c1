"""Reading an event's standings. Only the lines that are shown are parsed."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from leaderboards.ranking import PAGE_SIZE, Page
from modes.clubs.events.scoring import Line
from modes.clubs.models import Entry, Event, Scoreboard


class Row(NamedTuple):
    line: Line
    entry: Entry


def page_of(event: Event, number: int, viewer_id: int | None, size: int = PAGE_SIZE) -> Page[Row]:
    """Returns one page of the standings, and the viewer's own row wherever it is."""
    lines = _stored_lines(event)
    shown = _parsed(lines[(number - 1) * size : number * size])
    own = None
    if viewer_id and (entry := event.entries.filter(player=viewer_id).first()):
        start = f"[{entry.pk},"
        own = next(iter(_parsed(line for line in lines if line.startswith(start))), None)
    wanted = [line.entry for line in [*shown, own] if line]
    entries = Entry.objects.select_related("player").in_bulk(wanted)
    rows = [Row(line, entries[line.entry]) for line in shown]
    return Page(event.by, number, size, len(lines), rows, own and Row(own, entries[own.entry]))


def every_line(event: Event) -> list[Line]:
    return _parsed(_stored_lines(event))


def _stored_lines(event: Event) -> list[str]:
    """Returns the standings as lines of JSON. An event that has just been cancelled has none."""
    stored = Scoreboard.objects.filter(event=event).values_list("lines", flat=True)
    return "".join(stored).splitlines()


def _parsed(lines: Iterable[str]) -> list[Line]:
    return [Line(*json.loads(line)) for line in lines]
