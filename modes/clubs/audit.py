"""Checking that an event's stored standings follow from its attempts."""

from modes.clubs.events.counting import count
from modes.clubs.events.standings import every_line
from modes.clubs.models import Event


def fault_in(event: Event) -> str | None:
    """For one that has closed, and waits for no recount."""
    lines = count(event)
    if every_line(event) != lines:
        return "Its standings are not those that its attempts give."
    places = set(event.places.values_list("entry", "rank", "half_points"))
    if places != {(it.entry, it.rank, it.half_points) for it in lines}:
        return "Its places are not those of its standings."
    return None
