"""Who has a table open. A socket marks its seat as present, and the mark runs out by itself."""

import datetime as dt
from collections.abc import Collection

from django.utils import timezone

from accounts.visitors import Visitor
from modes.tables import notices
from modes.tables.models import PRESENT_FOR, Seat, Table
from modes.tables.seats import announce, require_seat
from modes.tables.selectors import find_table

NEWS_AFTER = dt.timedelta(minutes=10)  # a shorter absence is a reload, or a weak signal


def arrive(visitor: Visitor, table_id: str) -> Seat:
    """Marks the visitor's seat as present and returns it. Refuses anyone who has none."""
    table = find_table(table_id)
    seat = require_seat(table, visitor)
    stay([seat.pk])
    notices.withdraw(seat)
    if timezone.now() - seat.present_until > NEWS_AFTER:
        notices.tell_of_arrival(table, seat)
    if not seat.is_present:
        announce(table)
    return seat


def people_present() -> set[int | str]:
    """Returns the id of each player and guest who has a table open."""
    seats = Seat.objects.taken().filter(present_until__gt=timezone.now())
    return {player or guest for player, guest in seats.order_by().values_list("player", "guest_id")}


def stay(seat_ids: Collection[int]) -> None:
    Seat.objects.filter(pk__in=seat_ids).update(present_until=timezone.now() + PRESENT_FOR)


def depart(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk).update(present_until=timezone.now())
    for table in Table.objects.filter(pk=seat.table_id):
        announce(table)
