"""What a table tells a player who is away: an arrival, their turn, or a win."""

from collections.abc import Iterable
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts import inbox
from accounts.models import Notice, Topic
from accounts.notifications.notices import pass_on
from games.models import Game
from modes.tables.models import Seat, Table

ARRIVED, YOUR_TURN, WON = "table_arrival", "table_turn", "table_won"

# Of a player, and of a guest.
_WORDINGS = {
    ARRIVED: (
        gettext_noop("{sender} has come to your table."),
        gettext_noop("Guest {guest} has come to your table."),
    ),
    YOUR_TURN: (
        gettext_noop("It is your turn at the table with {sender}."),
        gettext_noop("It is your turn at the table with Guest {guest}."),
    ),
}


def tell_of_arrival(table: Table, seat: Seat) -> None:
    """Tells those who are away, once until they come."""
    for other in table.seated:
        if other != seat and not other.is_present:
            _tell(other, ARRIVED, seat)


def tell_of_turn(table_id: str, mover: int, number: int) -> None:
    seats = {seat.number: seat for seat in Seat.objects.taken().filter(table=table_id)}
    if mover in seats and number in seats:
        withdraw(seats[number], YOUR_TURN)  # it would stand in for this one
        _tell(seats[number], YOUR_TURN, seats[mover])


def tell_of_win(seats: Iterable[Seat], game: Game) -> None:
    """Leads those who are away to the game, since the table may have dealt again by then."""
    for seat in seats:
        if seat.player_id and not seat.is_present:
            inbox.tell(seat.player_id, WON, about=game.pk, path=game.get_absolute_url())


def withdraw(seat: Seat, *kinds: str) -> None:
    """Takes back what has called a player to the table."""
    if seat.player_id:
        inbox.withdraw(seat.player_id, kind__in=kinds or list(_WORDINGS), subject=seat.table_id)


def _tell(seat: Seat, kind: str, sender: Seat) -> None:
    if seat.player_id:
        inbox.tell(
            seat.player_id,
            kind,
            {"guest": (sender.guest_name or sender.number) if sender.guest_id else None},
            about=seat.table_id,
            sender_id=sender.player_id,
            path=Table(pk=seat.table_id).get_absolute_url(),
        )


def _word(of_player: str, of_guest: str, notice: Notice) -> str:
    return notice.fill(_(of_guest if notice.values["guest"] else of_player))


inbox.declare({kind: partial(_word, *sentences) for kind, sentences in _WORDINGS.items()})
inbox.declare({WON: gettext_lazy("Your shared table won its deal.")})
pass_on(Topic.CHALLENGES, ARRIVED, YOUR_TURN)
