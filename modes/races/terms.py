"""What the host of a waiting room chooses. After a change nobody is ready, so none is surprised."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.visitors import Visitor
from core.limits import Allowance
from core.words import gettext_noop
from games.coach.asking import asker_of
from games.dealing.stock import fresh_layout
from games.engine.variants import Variant
from games.solver.answers import Difficulty
from modes.races import refusals
from modes.races.models import HEAD_STARTS, DecidedBy, Race, plain_name_of
from modes.races.rooms import changing, time_limit, waiting_seat
from modes.races.selectors import find_race

CHANGES = Allowance(gettext_noop("changes of a room's terms"), per_player=20, per_address=60)


def set_variant(visitor: Visitor, race_id: str, variant: Variant) -> None:
    _deal_again(visitor, race_id, variant, find_race(race_id).chosen_difficulty)


def set_difficulty(visitor: Visitor, race_id: str, difficulty: Difficulty | None) -> None:
    _deal_again(visitor, race_id, find_race(race_id).variant, difficulty)


def set_by(visitor: Visitor, race_id: str, by: DecidedBy) -> None:
    """Sets what decides the race. That brings its own time limit, and ends any head starts."""
    with _hosting(visitor, race_id) as race:
        if race.by != by:
            _change(visitor, race, by=by, minutes=time_limit(by))
            race.seats.update(head_start=0)


def set_minutes(visitor: Visitor, race_id: str, minutes: int) -> None:
    with _hosting(visitor, race_id) as race:
        if race.minutes != time_limit(race.by, minutes):
            _change(visitor, race, minutes=minutes)


def set_public(visitor: Visitor, race_id: str, *, is_public: bool) -> None:
    with _hosting(visitor, race_id) as race:
        if race.is_public != is_public:
            _change(visitor, race, is_public=is_public)


def set_head_start(
    visitor: Visitor, race_id: str, number: int, minutes: int, name: str | None = None
) -> None:
    """Sets the minutes that are taken off one seat's time, which may be the host's own."""
    if minutes not in HEAD_STARTS:
        raise refusals.NoSuchHeadStart(amounts=", ".join(map(str, HEAD_STARTS)))
    with _hosting(visitor, race_id) as race:
        seat = race.seat_numbered(number, name)
        if not seat:
            raise refusals.EmptySeat
        if minutes and race.is_by_moves:
            raise refusals.NoClockByMoves
        if seat.head_start != minutes:
            CHANGES.spend(visitor)
            race.seats.update(is_ready=False)
            race.seats.filter(pk=seat.pk).update(head_start=minutes)


def _deal_again(
    visitor: Visitor, race_id: str, variant: Variant, difficulty: Difficulty | None
) -> None:
    with _hosting(visitor, race_id) as race:
        if (race.variant, race.chosen_difficulty) == (variant, difficulty):
            return
    CHANGES.spend(visitor)
    layout = fresh_layout(asker_of(visitor), variant, difficulty)  # it can wait, so it has no lock
    with _hosting(visitor, race_id) as race:
        layout.save()
        _store(race, layout=layout, difficulty=difficulty or "")


def _change(visitor: Visitor, race: Race, **fields: object) -> None:
    CHANGES.spend(visitor)
    _store(race, **fields)


def _store(race: Race, **fields: object) -> None:
    Race.objects.filter(pk=race.pk).update(**fields)
    race.seats.update(is_ready=False)


@contextmanager
def _hosting(visitor: Visitor, race_id: str) -> Iterator[Race]:
    """Yields a waiting room under its lock, if the visitor is its host."""
    with changing(race_id) as race:
        if waiting_seat(race, visitor) != race.host:
            raise refusals.NotTheHost(host=plain_name_of(race.host))
        yield race
