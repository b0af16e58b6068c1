"""What players do in a room. Each change holds the race's row, so changes come one at a time."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Block, User
from accounts.relations import blocked_by, kept_apart_from
from accounts.signing_in.guest_names import checked_name
from accounts.signing_in.scripts import are_alike
from accounts.visitors import Visitor
from core.limits import Allowance
from core.realtime import pubsub
from core.words import gettext_noop
from games.coach.asking import asker_of
from games.contests import entrants
from games.dealing.stock import fresh_layout
from games.engine.variants import STANDARD, Variant
from games.models import Layout
from games.play.deadlines import settle_if_due
from games.solver.answers import Difficulty
from modes.races import refusals
from modes.races.mode import RACE, UNTIMED
from modes.races.models import (
    LEAST_SEATS,
    MOST_MINUTES,
    MOST_SEATS,
    USUAL_MINUTES,
    DecidedBy,
    Race,
    Removal,
    Seat,
    plain_name_of,
)
from modes.races.selectors import find_race

COUNTDOWN = dt.timedelta(seconds=5)
ABANDONED_AFTER = dt.timedelta(days=1)
ROOMS = Allowance(gettext_noop("new rooms"), per_player=6, per_address=20)


def settled_race(race_id: str) -> Race:
    """Returns a race, having ended its games that are out of time without waiting for a worker.

    It also starts a race that was only waiting for a ready player to come back.
    """
    race = find_race(race_id)
    if race.is_due_to_start:
        with changing(race_id):
            _settle_seats(race_id)
        return find_race(race_id)
    running = [seat.running_game for seat in race.seats.all() if seat.running_game]
    were_due = [settle_if_due(game) for game in running]
    return find_race(race_id) if any(were_due) else race


def create(
    visitor: Visitor,
    *,
    is_public: bool = False,
    by: DecidedBy = DecidedBy.TIME,
    minutes: int | None = None,
    variant: Variant = STANDARD,
    difficulty: Difficulty | None = None,
) -> Race:
    if not visitor.user_id:
        raise refusals.SignInToHost
    minutes = time_limit(by, minutes)
    layout = _fresh_layout(visitor, variant, difficulty)
    with transaction.atomic():
        layout.save()
        race = Race.objects.create(
            layout=layout,
            maker_id=visitor.user_id,
            is_public=is_public,
            by=by,
            minutes=minutes,
            difficulty=difficulty or "",
        )
        _sit(race, visitor)
    return race


def time_limit(by: str, asked: int | None = None) -> int:
    """Returns a room's minutes. With no clock in view, only the most are allowed."""
    if by == DecidedBy.TIME:
        return asked or USUAL_MINUTES
    if asked not in (None, MOST_MINUTES):
        raise refusals.NoClockByMoves
    return MOST_MINUTES


def join(visitor: Visitor, race_id: str, name: str = "") -> None:
    """Seats the visitor. `name` is for a guest, who can change it until the start."""
    name = "" if visitor.user_id else checked_name(name)
    with changing(race_id) as race:
        seat = race.seat_of(visitor)
        if not seat:
            seat = _sit(race, visitor)
            _settle_seats(race_id)  # the maker may have come back, and so be the host again
        if name and not race.starts_at:
            others = (other for other in race.seats.all() if other != seat and other.guest_id)
            if any(are_alike(name, other.guest_name) for other in others):
                raise refusals.NameInUse(name=name)
            Seat.objects.filter(pk=seat.pk).update(guest_name=name)


def remove(visitor: Visitor, race_id: str, number: int, name: str | None = None) -> None:
    """Removes a player for good."""
    with changing(race_id) as race:
        if waiting_seat(race, visitor) != race.host:
            raise refusals.NotYoursToRemove(host=plain_name_of(race.host))
        seat = race.seat_numbered(number, name)
        if not seat or seat == race.host:
            raise refusals.NobodyToRemove
        Removal.objects.create(
            first_race_id=race.series_id, player_id=seat.player_id, guest_id=seat.guest_id
        )
        seat.delete()
        _settle_seats(race_id)


def keeping_out(race: Race, visitor: Visitor) -> refusals.KeptOut | None:
    """Returns why the visitor may not sit here: a removal, or a block between them and the host."""
    if not visitor.user_id:
        removals = Removal.objects.filter(first_race=race.series_id, guest_id=visitor.guest_id)
        return refusals.KeptOut() if visitor.guest_id and removals.exists() else None
    if visitor.user_id not in _players_kept_out(race):
        return None
    if race.host and race.host.player_id in blocked_by(visitor.user_id):
        return refusals.BlockingTheHost(host=plain_name_of(race.host))
    return refusals.KeptOut()


def leave(visitor: Visitor, race_id: str) -> None:
    with changing(race_id) as race:
        waiting_seat(race, visitor).delete()
        _settle_seats(race_id)


def set_ready(visitor: Visitor, race_id: str, *, is_ready: bool, by_page: bool = False) -> None:
    """Marks a player ready or not. `by_page`, they count as gone unless a socket soon opens."""
    with changing(race_id) as race:
        if is_ready and race.starts_at and race.seat_of(visitor):  # a second click, after the start
            return
        seat = waiting_seat(race, visitor)
        row = Seat.objects.filter(pk=seat.pk)
        row.update(is_ready=is_ready)
        if by_page:
            row.update(socket="page", seen_at=timezone.now())
        elif not seat.is_present:
            row.update(socket="")
        _settle_seats(race_id)


def start_now(visitor: Visitor, race_id: str) -> None:
    """Starts the race without those who are not ready or have gone, who lose their seats."""
    with changing(race_id) as race:
        seat = waiting_seat(race, visitor)
        if not race.starter:
            raise refusals.TooFewReady(least=LEAST_SEATS)
        if seat != race.starter:
            raise refusals.NotTheStarter(starter=plain_name_of(race.starter))
        unready = [other.pk for other in race.seats.all() if not other.is_standing_by]
        Seat.objects.filter(pk__in=unready).delete()
        _settle_seats(race_id)


def rematch(visitor: Visitor, race_id: str, *, by_page: bool = False) -> str:
    """Seats the player in the one room that follows this race, under the same host.

    They are ready there too, unless it has other terms by now, which they have yet to see.
    """
    race = settled_race(race_id)
    seat = race.seat_of(visitor)
    if not (seat and seat.is_over):
        raise refusals.NoRematchYet().leading_to(race.get_absolute_url())
    room = find_race(race.rematch_id) if race.rematch_id else race
    is_seated = race.rematch_id and room.seat_of(visitor)
    if refusal := None if is_seated else keeping_out(room, visitor):
        raise refusal.leading_to(race.get_absolute_url())
    layout = None
    if not race.rematch_id:
        layout = _fresh_layout(visitor, race.variant, race.chosen_difficulty)
    with changing(race_id) as race:
        if layout and not race.rematch_id:
            layout.save()
            race.rematch = Race.objects.create(
                layout=layout,
                maker_id=race.maker_id,
                is_public=race.is_public,
                by=race.by,
                minutes=race.minutes,
                difficulty=race.difficulty,
                first_race_id=race.series_id,
            )
            race.save(update_fields=["rematch"])
            _keep_seats(race, race.rematch, visitor)
    assert race.rematch_id is not None
    join(visitor, race.rematch_id)
    with changing(race.rematch_id) as room:
        if _has_same_terms(room, race):
            set_ready(visitor, room.pk, is_ready=True, by_page=by_page)
    return race.rematch_id


def keep_guest_seats(guest_id: str, user: User, **kwargs: Any) -> None:
    seats = Seat.objects.filter(guest_id=guest_id)
    seats.filter(entrant=None, race__seats__player=user).delete()
    waiting = list(seats.filter(race__starts_at=None).values_list("race", flat=True))
    seats.update(player=user, guest_id="", guest_name="")
    Removal.objects.filter(guest_id=guest_id).update(player=user, guest_id="")
    for race_id in sorted(waiting):  # the account may be one that is kept out
        with suppress(refusals.NoSuchRoom), changing(race_id):
            _settle_seats(race_id)


def keep_apart(block: Block, **kwargs: Any) -> None:
    """Unreadies the blocker in each waiting room of both. If one of them hosts, the other goes."""
    theirs = Race.objects.filter(starts_at=None, seats__player=block.blocker_id)
    shared = theirs.filter(seats__player=block.blocked_id)
    for race_id in list(shared.order_by("pk").values_list("pk", flat=True)):
        with suppress(refusals.NoSuchRoom), changing(race_id) as race:
            if not race.starts_at:
                race.seats.filter(player=block.blocker_id).update(is_ready=False)
                _settle_seats(race_id)


def free_waiting_seats(instance: User, **kwargs: Any) -> None:
    """Frees a deleted account's seats. Those in races that have started stay, without a name."""
    Seat.objects.filter(player=instance, entrant=None).delete()


def remove_abandoned() -> None:
    Race.objects.filter(starts_at=None, created_at__lt=timezone.now() - ABANDONED_AFTER).delete()


@contextmanager
def changing(race_id: str) -> Iterator[Race]:
    """Yields the race under its lock, and then tells its sockets of the change."""
    find_race(race_id)  # so that a wrong id takes no lock
    with transaction.atomic():  # on SQLite, this alone takes the lock
        Race.objects.select_for_update().filter(pk=race_id).exists()
        race = find_race(race_id)
        try:
            yield race
        except refusals.RoomRefusal as refusal:
            raise refusal.leading_to(race.get_absolute_url()) from None
        pubsub.publish_on_commit(f"race.{race_id}", {})
        if hasattr(race, "previous"):  # whose players are told of the rematch
            pubsub.publish_on_commit(f"race.{race.previous.pk}", {})


def waiting_seat(race: Race, visitor: Visitor) -> Seat:
    if race.starts_at:
        raise refusals.RaceStarted
    if seat := race.seat_of(visitor):
        return seat
    raise refusals.NoSeat


def _fresh_layout(visitor: Visitor, variant: Variant, difficulty: Difficulty | None) -> Layout:
    """Returns a new room's layout. It is dealt now, so a busy solver cannot hold up the start."""
    ROOMS.spend(visitor)
    return fresh_layout(asker_of(visitor), variant, difficulty)


def _sit(race: Race, visitor: Visitor) -> Seat:
    if race.starts_at:
        raise refusals.StartedWithoutYou
    if refusal := keeping_out(race, visitor):
        raise refusal
    if race.is_full:
        raise refusals.RaceFull(seats=MOST_SEATS)
    taken = {seat.number for seat in race.seats.all()}
    return Seat.objects.create(
        race_id=race.pk,
        number=min(set(range(1, MOST_SEATS + 1)) - taken),
        player_id=visitor.user_id,
        guest_id=visitor.guest_id,
        seen_at=timezone.now(),
    )


def _players_kept_out(race: Race) -> set[int]:
    removals = Removal.objects.filter(first_race=race.series_id, player__isnull=False)
    host_id = race.host.player_id if race.host else None
    apart = kept_apart_from(host_id) if host_id else set()
    return {*removals.values_list("player", flat=True), *apart}


def _keep_seats(race: Race, rematch: Race, asker: Visitor) -> None:
    """Seats the racers in the rematch, in order of seniority. Not those whom `asker` blocks."""
    left_out = _players_kept_out(race) | blocked_by(asker.user_id)
    # A guest who signs in mid-race can be left holding two seats.
    seats = {(seat.player_id, seat.guest_id): seat for seat in race.seats_by_seniority}
    Seat.objects.bulk_create(
        Seat(
            race=rematch,
            number=seat.number,
            player=seat.player,
            guest_id=seat.guest_id,
            guest_name=seat.guest_name,
            head_start=seat.head_start,
        )
        for seat in seats.values()
        if seat.player_id not in left_out
    )


def _has_same_terms(rematch: Race, race: Race) -> bool:
    terms_of = attrgetter("variant", "difficulty", "by", "minutes", "is_public")
    head_starts = {seat.holder: seat.head_start for seat in race.seats.all()}
    return terms_of(rematch) == terms_of(race) and all(
        seat.head_start == head_starts.get(seat.holder, 0) for seat in rematch.seats.all()
    )


def _settle_seats(race_id: str) -> None:
    """Unseats whoever is kept out by now, and starts the countdown if all the rest are ready."""
    race = find_race(race_id)
    if race.starts_at:
        return
    if race.seats.filter(player__in=_players_kept_out(race)).delete()[0]:
        race = find_race(race_id)
    if race.is_due_to_start:
        _start(race)


def _start(race: Race) -> None:
    race.starts_at = timezone.now() + COUNTDOWN
    race.save(update_fields=["starts_at"])
    lasts = dt.timedelta(minutes=race.minutes)
    contest = entrants.open_contest(race.layout, closes_at=race.starts_at + lasts, onlookers=True)
    terms = UNTIMED if race.is_by_moves else RACE.terms
    for seat in race.seats.all():
        seat.entrant = entrants.enter(
            contest, seat.holder, RACE, starts_at=race.starts_at, lasts=lasts, terms=terms
        )
        seat.save(update_fields=["entrant"])
