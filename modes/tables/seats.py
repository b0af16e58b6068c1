"""Coming to a table and going. Each change holds the table's row, so changes come one at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import transaction
from django.utils import timezone, translation

from accounts.models import Block, User
from accounts.relations import blocked_by, kept_apart_from
from accounts.signing_in.guest_names import checked_name
from accounts.signing_in.scripts import are_alike
from accounts.visitors import Visitor
from core.languages import ENGLISH
from core.limits import Allowance
from core.realtime import pubsub
from core.words import gettext_noop
from games.live.seats import announce_seating
from games.models import Game
from modes.tables import notices, refusals
from modes.tables.models import MOST_SEATS, MOST_VISITORS, PRESENT_FOR, Seat, Table, Turns
from modes.tables.selectors import find_table

CHANGES = Allowance(gettext_noop("changes at a table"), per_player=30, per_address=120)


def join(visitor: Visitor, table_id: str, name: str = "") -> None:
    """Seats the visitor, if they are not seated. `name` is for a guest, who can change it."""
    CHANGES.spend(visitor)
    name = "" if visitor.user_id else checked_name(name)
    with changing(table_id) as table:
        seated = table.seat_of(visitor)
        seat = seated or sit(table, visitor)
        if name:
            others = (other.guest_name for other in table.seated if other != seat)
            if any(are_alike(name, other) for other in others):
                raise refusals.NameAtTheTable(name=name)
            seat.guest_name = name
            seat.save(update_fields=["guest_name"])
        if not seated:
            notices.tell_of_arrival(table, seat)


def leave(visitor: Visitor, table_id: str) -> None:
    """Gives up the visitor's seat. They can take it again while the table has room."""
    with changing(table_id) as table:
        _unseat(require_seat(table, visitor), Seat.Status.LEFT)


def remove(visitor: Visitor, table_id: str, number: int) -> None:
    """Lets the host remove a player for good."""
    with changing(table_id) as table:
        _require_host(table, visitor)
        seat = next((seat for seat in table.seated[1:] if seat.number == number), None)
        if not seat:
            raise refusals.NotRemovable
        _unseat(seat, Seat.Status.REMOVED)


def set_turns(visitor: Visitor, table_id: str, turns: Turns) -> None:
    CHANGES.spend(visitor)
    with changing(table_id) as table:
        _require_host(table, visitor)
        Table.objects.filter(pk=table_id).update(turns=turns)


def keeping_out(table: Table, visitor: Visitor) -> refusals.TableRefusal | None:
    """Returns why the visitor cannot sit down: a removal, a block, or no room."""
    own = [seat for seat in table.seats.all() if seat.is_held_by(visitor)]
    if any(seat.status == Seat.Status.REMOVED for seat in own):
        return refusals.KeptFromTable()
    if visitor.user_id:
        others = {seat.player_id: seat for seat in table.seated if not seat.is_held_by(visitor)}
        if blocked := others.keys() & blocked_by(visitor.user_id):
            return refusals.BlockingSomeoneSeated(name=str(others[blocked.pop()]))
        if others.keys() & kept_apart_from(visitor.user_id):
            return refusals.KeptFromTable()
    if table.is_full and not table.seat_of(visitor):
        return refusals.TableFull(seats=MOST_SEATS)
    if not own and len(table.seats.all()) >= MOST_VISITORS:
        return refusals.TooManyVisitors(most=MOST_VISITORS)
    return None


def sit(table: Table, visitor: Visitor) -> Seat:
    """Seats the visitor, under the number that they had before, if any."""
    if refusal := keeping_out(table, visitor):
        raise refusal
    seats = table.seats.all()
    seat = next((seat for seat in seats if seat.is_held_by(visitor)), None) or Seat(
        table=table, number=len(seats) + 1, player_id=visitor.user_id, guest_id=visitor.guest_id
    )
    free = set(range(1, MOST_SEATS + 1)) - {other.colour for other in table.seated}
    seat.colour = seat.colour if seat.colour in free else min(free)
    seat.status, seat.present_until = Seat.Status.SEATED, timezone.now() + PRESENT_FOR
    seat.save()
    # A ban can be lifted, and the table must not then have five.
    banned = Seat.objects.filter(table=table, status=Seat.Status.SEATED, player__is_active=False)
    banned.update(status=Seat.Status.LEFT)
    return seat


def require_seat(table: Table, visitor: Visitor) -> Seat:
    if seat := table.seat_of(visitor):
        return seat
    raise refusals.NotSeated


def keep_guest_seats(guest_id: str, user: User, **kwargs: Any) -> None:
    """Gives a guest's seats to their account, unless it is seated there already or kept out."""
    account = Visitor(user.pk)
    for seat in Seat.objects.filter(guest_id=guest_id).order_by("table"):
        with suppress(refusals.NoSuchTable), changing(seat.table_id) as table:
            is_kept_out = isinstance(keeping_out(table, account), refusals.KeptFromTable)
            if seat.is_taken and (is_kept_out or table.seat_of(account)):
                _unseat(seat, Seat.Status.LEFT)
            Seat.objects.filter(pk=seat.pk).update(player=user, guest_id="", guest_name="")


def keep_apart(block: Block, **kwargs: Any) -> None:
    """Parts two players at each table of both. The blocker goes, unless they host it."""
    blocker, blocked = Visitor(block.blocker_id), Visitor(block.blocked_id)
    theirs = Seat.objects.taken().held_by(blocker).filter(table__seats__player=blocked.user_id)
    for table_id in sorted(set(theirs.values_list("table", flat=True))):
        with suppress(refusals.NoSuchTable), changing(table_id) as table:
            own, other = table.seat_of(blocker), table.seat_of(blocked)
            if own and other:
                _unseat(other if own == table.host else own, Seat.Status.LEFT)


def free_seats(instance: User, **kwargs: Any) -> None:
    """Frees a deleted account's seats, and deletes the tables that were nobody else's."""
    theirs = Seat.objects.filter(player=instance).values_list("table", flat=True)
    for table_id in sorted(set(theirs)):
        with suppress(refusals.NoSuchTable), changing(table_id) as table:
            if all(seat.is_deleted or seat.player == instance for seat in table.seats.all()):
                Game.objects.filter(table_deal__table=table).delete()


@contextmanager
def changing(table_id: str) -> Iterator[Table]:
    """Yields the table under its lock, and then tells its sockets of the change."""
    find_table(table_id)  # so that a wrong id takes no lock
    with transaction.atomic():  # on SQLite, this alone takes the lock
        Table.objects.select_for_update(no_key=True).filter(pk=table_id).exists()
        table = find_table(table_id)
        try:
            yield table
        except refusals.TableRefusal as refusal:
            raise refusal.leading_to(table.get_absolute_url()) from None
        announce(table)


def group_of(table_id: str) -> str:
    """Returns the name of the channel layer's group that a table's sockets join."""
    return f"table.{table_id}"


def announce(table: Table) -> None:
    """Has the table's sockets and its game's read the seats again, once they are committed."""
    pubsub.publish_on_commit(group_of(table.pk), {"type": "table.changed"})
    announce_seating(table.game_id)


def _unseat(seat: Seat, status: Seat.Status) -> None:
    Seat.objects.filter(pk=seat.pk).update(status=status)
    notices.withdraw(seat)


def _require_host(table: Table, visitor: Visitor) -> None:
    if require_seat(table, visitor) != table.host:
        with translation.override(ENGLISH):  # a refusal's fields are the same in every language
            raise refusals.OnlyTheHost(host=str(table.host))
