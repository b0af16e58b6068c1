"""Shared tables as a way to play: their terms, their parts of a game's pages, and a game's end."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy

from accounts.visitors import Visitor
from games.models import Game, Terms, Unranked
from games.modes import Mode, SeatLabel
from games.play.endings import Change, Ending
from modes.tables import notices
from modes.tables.models import Deal, Seat
from modes.tables.seating import seatings


def _admits(game: Game, visitor: Visitor) -> bool:
    """Admits whoever is at the game's table, and whoever finished it and has gone since."""
    theirs = Seat.objects.held_by(visitor).filter(table__deals=game.pk)
    return theirs.filter(Q(status=Seat.Status.SEATED) | Q(finished=game.pk)).exists()


def _seat_labels(game: Game, in_log: Collection[int]) -> list[SeatLabel]:
    """Labels those who finished the game, or are at it, and then whoever has played and gone."""
    seats = Seat.objects.filter(table__deals=game.pk).select_related("player")
    owners = list(seats.filter(finished=game.pk) if hasattr(game, "result") else seats.taken())
    gone = [seat for seat in seats.filter(number__in=in_log) if seat not in owners]
    return [SeatLabel(seat.number, str(seat), seat.colour) for seat in owners + gone]


SHARED = Mode(
    kind="shared",
    label=gettext_lazy("Shared table"),
    terms=Terms(unranked_reason=Unranked.SHARED.value, help_allowed=True, undo_allowed=True),
    admits=_admits,
    seatings=seatings,
    seat_labels=_seat_labels,
    origin="tables/replay_origin.html",
    why_unranked=gettext_lazy("A game that is played together is not ranked."),
    give_up_warning=gettext_lazy("It will end for everyone at the table."),
    table="tables/game/table.html",
    panel="tables/game/panel.html",
)


def credit_seats(ending: Ending, **kwargs: Any) -> None:
    """Makes a game that has ended belong to everyone who is seated, here or away."""
    game, result, change = ending
    if game.kind == SHARED.kind and change is Change.ENDED:
        seats = list(Seat.objects.taken().filter(table__deals=game.pk))
        Deal.objects.get(game=game).finishers.add(*seats)
        for seat in seats:
            if not seat.is_present:
                notices.withdraw(seat)
        if result.is_won:
            notices.tell_of_win(seats, game)
