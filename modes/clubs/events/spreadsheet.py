"""An event's standings as CSV."""

import csv
import io
import re

from accounts.signing_in.names import shown_name
from modes.clubs.events.standings import every_line
from modes.clubs.models import Event


def standings_csv(event: Event) -> str:
    lines = every_line(event)  # first, since a line may be of an entry that has just been made
    players = event.entries.values_list("pk", "player__username", "player__is_active")
    names = {pk: shown_name(username, is_active) for pk, username, is_active in players}
    text = io.StringIO()
    writer = csv.writer(text)
    rounds = [f"Round {number}" for number in range(1, event.deals + 1)]
    writer.writerow(["Event", "Rank", "Player", "Points", "Seconds over deals won", *rounds])
    for line in lines:
        who = [_as_text(event.name), line.rank, _as_text(names[line.entry])]
        seconds = f"{line.won_ms / 1000:.3f}"
        writer.writerow([*who, _points(line.half_points), seconds, *map(_points, line.rounds)])
    return text.getvalue()


def _as_text(name: str) -> str:
    """Marks what a spreadsheet would take for a formula. Some begin a cell at each semicolon."""
    return re.sub(r'(^|;)(?=[ "]*[=+@-])', r"\1'", name)


def _points(half_points: int | None) -> str:
    return "" if half_points is None else f"{half_points // 2}{'.5' * (half_points % 2)}"
