"""Attempts as an event's page shows them: the viewer's own rounds, and players by rounds."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from games.engine.history import Status
from games.templatetags.game_figures import clock
from modes.clubs.events.standings import Row
from modes.clubs.models import Attempt, Event, EventPhase, RankedBy


class Cell(NamedTuple):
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
            summary = "Voided" if voided else "Playing"
        elif status == Status.WON:
            summary = f"{moves} moves" if event.by == RankedBy.MOVES else clock(elapsed_ms)
        else:
            summary = f"{home} home"
        cells[entry][number] = Cell(number, None, summary, game, is_over, reason if voided else "")
    return cells
