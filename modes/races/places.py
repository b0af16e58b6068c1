"""Placing a race's players, by time less any head start or by moves, and what can still change."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping

from django.utils import timezone

from games.contests.entrants import Order, order_of
from games.wire.states import State
from modes.races.models import Race, Seat


def places_of(seats: Iterable[Seat]) -> dict[Seat, int]:
    """Returns the places of those whose games are over, in order. Equals share one."""
    orders = {
        seat: _order_of(seat)
        for seat in seats
        if seat.entrant and seat.entrant.status and not seat.entrant.voided
    }
    ranked = sorted(orders, key=orders.__getitem__)
    return {seat: 1 + sum(other < orders[seat] for other in orders.values()) for seat in ranked}


def may_be_beaten(winner: Seat, games: Mapping[str, State]) -> bool:
    """Returns whether a racer who is still playing can yet do better than one who has finished."""
    for rival in winner.race.seats.all():
        game = rival.running_game
        if not game:
            continue
        if winner.race.is_by_moves:  # however many they have made, they can undo them
            return True
        time_ms = _time_to_beat(winner, rival)
        # The clock stops when Auto-finish is possible, so a time can be made before its game ends.
        state = games.get(game.pk)
        if state and state["can_finish"] and state["elapsed_ms"] <= time_ms:
            return True
        began_later = winner.game and game.started_at > winner.game.started_at
        has_longer = began_later or rival.head_start > winner.head_start
        if has_longer and game.ms_at(timezone.now()) <= time_ms:
            return True
    return False


def last_chances(race: Race) -> Iterator[dt.datetime]:
    """Yields each moment from which a racer who is still playing cannot beat some finisher."""
    finishers = [seat for seat in race.seats.all() if seat.place and not race.is_by_moves]
    for rival in race.seats.all():
        if game := rival.running_game:
            yield from (game.moment_at(_time_to_beat(seat, rival) + 1) for seat in finishers)


def _order_of(seat: Seat) -> Order:
    """Returns a finished game's sort key: wins by the room's terms, then by cards home."""
    outcome = seat.entrant
    assert outcome is not None
    if not outcome.is_won:
        return order_of(outcome)
    if seat.race.is_by_moves:  # nobody sees a clock, so time breaks no tie
        return (0, outcome.moves)
    return (0, seat.counted_ms, outcome.moves, outcome.finished_at)


def _time_to_beat(winner: Seat, rival: Seat) -> int:
    """Returns the time on the rival's own clock that would equal the winner's."""
    return winner.counted_ms + rival.head_start_ms
