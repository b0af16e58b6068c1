"""Checking that an event's stored standings follow from its attempts."""

from modes.clubs.events.counting import count, is_out_of_date
from modes.clubs.events.standings import every_line
from modes.clubs.models import Event


def fault_in(event: Event) -> str | None:
    """Returns what is wrong with a closed event's standings, unless they wait for a count."""
    if is_out_of_date(event):
        return None
    lines = count(event)
    if every_line(event) != lines:
        return "Its standings are not those that its attempts give."
    places = set(event.places.values_list("entry", "rank", "half_points"))
    if places != {(line.entry, line.rank, line.half_points) for line in lines}:
        return "Its places are not those of its standings."
    return None
