"""Reading an event's standings: a page of rows, their grid of attempts, and all of them as CSV."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, override

from accounts.signing_in.names import shown_name
from core.languages import ENGLISH
from games.engine.history import Status
from games.templatetags.game_figures import clock
from leaderboards.ranking import PAGE_SIZE, Page
from modes.clubs.events.scoring import Line
from modes.clubs.models import Attempt, Entry, Event, EventPhase, RankedBy, Scoreboard


class Row(NamedTuple):
    line: Line
    entry: Entry


class Cell(NamedTuple):
    """One player's round, as an event's page shows it."""

    number: int
    half_points: int | None = None
    summary: str = ""  # of its attempt, if it has one
    game: str | None = None
    is_over: bool = False
    void_reason: str = ""

    @property
    def is_playing(self) -> bool:
        return bool(self.game) and not self.is_over

    @property
    def replay_url(self) -> str:
        return reverse("games:replay", args=[self.game])


def page_of(event: Event, number: int, viewer_id: int | None, size: int = PAGE_SIZE) -> Page[Row]:
    """Returns one page of the standings, and the viewer's own row. It parses no other line."""
    lines = _stored_lines(event)
    shown = [_parsed(line) for line in lines[(number - 1) * size : number * size]]
    own = None
    entry = event.entries.filter(player=viewer_id).first() if viewer_id else None
    if entry:
        start = f"[{entry.pk},"
        own = next((_parsed(line) for line in lines if line.startswith(start)), None)
    wanted = [line.entry for line in [*shown, own] if line]
    entries = Entry.objects.select_related("player").in_bulk(wanted)
    rows = [Row(line, entries[line.entry]) for line in shown]
    return Page(event.by, number, size, len(lines), rows, own and Row(own, entries[own.entry]))


def every_line(event: Event) -> list[Line]:
    return [_parsed(line) for line in _stored_lines(event)]


def _stored_lines(event: Event) -> list[str]:
    """Returns the standings as lines of JSON. An event that has just been cancelled has none."""
    stored = Scoreboard.objects.filter(event=event).values_list("lines", flat=True)
    return "".join(stored).splitlines()


def _parsed(line: str) -> Line:
    return Line(*json.loads(line))


def own_rounds(event: Event, player_id: int | None, own: Row | None) -> list[Cell]:
    """Returns a cell for each round, with the player's attempt if they have made one."""
    found = _cells(event, entry__event=event, entry__player=player_id) if player_id else {}
    return _across(event, next(iter(found.values()), {}), own)


def grid(event: Event, rows: Sequence[Row], own: Sequence[Cell]) -> list[tuple[Row, list[Cell]]]:
    """Returns each row's cells. A cell names its game only if the viewer may see the cards."""
    found = _cells(event, entry__in=[row.entry.pk for row in rows])
    is_lifted = event.phase is EventPhase.OVER
    visible = {cell.number for cell in own if is_lifted or cell.is_over}

    def shown(cell: Cell) -> Cell:
        return cell if cell.is_over and cell.number in visible else cell._replace(game=None)

    return [(row, list(map(shown, _across(event, found[row.entry.pk], row)))) for row in rows]


def _across(event: Event, cells: dict[int, Cell], row: Row | None) -> list[Cell]:
    """Returns a cell for every round, played or not, with the row's points."""
    points = row.line.rounds if row else [None] * event.deals
    return [
        cells.get(number, Cell(number))._replace(half_points=half_points)
        for number, half_points in enumerate(points, 1)
    ]


def _cells(event: Event, **which: object) -> dict[int, dict[int, Cell]]:
    """Returns the cells of the attempts that match, by entry and round."""
    outcome = ("game", "status", "elapsed_ms", "moves", "cards_home", "voided")
    attempts = Attempt.objects.filter(**which).values_list(
        "entry", "round__number", "void_reason", *(f"entrant__{name}" for name in outcome)
    )
    cells: dict[int, dict[int, Cell]] = defaultdict(dict)
    for entry, number, reason, game, status, elapsed_ms, moves, home, voided in attempts:
        is_over = bool(status) or game is None
        if voided or not is_over:
            # Translators: How a player's attempt at a round stands.
            summary = _("Voided") if voided else _("Playing")
        elif status != Status.WON:
            summary = ngettext("{count} home", "{count} home", home).format(count=home)
        elif event.by == RankedBy.MOVES:
            summary = ngettext("{count} move", "{count} moves", moves).format(count=moves)
        else:
            summary = clock(elapsed_ms)
        cells[entry][number] = Cell(number, None, summary, game, is_over, reason if voided else "")
    return cells


def as_csv(event: Event) -> str:
    lines = every_line(event)  # first, since a line may be of an entry that has just been made
    players = event.entries.values_list("pk", "player__username", "player__is_active")
    with override(ENGLISH):
        names = {pk: str(shown_name(name, is_active)) for pk, name, is_active in players}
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
    # A Japanese one reads the full-width signs too.
    return re.sub(r'(^|;)(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])', r"\1'", name)


def _points(half_points: int | None) -> str:
    return "" if half_points is None else f"{half_points // 2}{'.5' * (half_points % 2)}"
