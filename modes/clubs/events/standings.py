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
    text = _text(event)
    lines = text.splitlines()
    shown = list(_parsed(lines[(number - 1) * size : number * size]))
    theirs = event.entries.filter(player=viewer_id).values_list("pk", flat=True)
    own = _line_of(text, theirs.first()) if viewer_id else None
    wanted = [line.entry for line in [*shown, own] if line]
    entries = Entry.objects.select_related("player").in_bulk(wanted)
    rows = [Row(line, entries[line.entry]) for line in shown]
    return Page(event.by, number, size, len(lines), rows, own and Row(own, entries[own.entry]))


def every_line(event: Event) -> list[Line]:
    return list(_parsed(_text(event).splitlines()))


def _text(event: Event) -> str:
    """Returns the stored standings, which are empty for an event that has just been cancelled."""
    return "".join(Scoreboard.objects.filter(event=event).values_list("lines", flat=True))


def _parsed(lines: Iterable[str]) -> Iterable[Line]:
    return (Line(*json.loads(line)) for line in lines)


def _line_of(text: str, entry_id: int | None) -> Line | None:
    """Finds one entry's line, without parsing the others."""
    at = f"\n{text}".find(f"\n[{entry_id},")
    return Line(*json.loads(text[at : text.index("\n", at)])) if at >= 0 else None
