"""A race as clients are told it. It holds no card and no move."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

from typing_extensions import TypedDict

from accounts.visitors import Visitor
from games import limits
from games.models import Entrant, Game
from games.play.loaded import Play
from games.wire import states
from games.wire.states import State, ms_until
from modes.races.models import DecidedBy, Phase, Race, Seat
from modes.races.places import may_be_beaten, places_of


class SeatState(TypedDict):
    seat: int
    name: str
    ready: bool
    present: bool
    head_start: int  # in minutes
    game: str | None
    status: str | None
    cards_home: int
    moves: int
    elapsed_ms: int | None  # once the game is over, in a race by time
    place: int | None
    place_may_change: bool
    final_place: int | None  # once the race is over, with or without a win
    still_racing: bool  # in the race before this one


class RaceState(TypedDict):
    type: Literal["race"]
    id: str
    phase: Phase
    public: bool
    minutes: int
    by: DecidedBy
    variant: str
    difficulty: str | None
    host: int | None
    starts_in_ms: int | None
    ends_in_ms: int | None
    seats: list[SeatState]
    you: int | None
    rematch: str | None
    rematch_offered: bool
    rematch_started: bool
    rematch_wanted_by: list[str]


def race_state(race: Race, games: Mapping[str, State], visitor: Visitor) -> RaceState:
    own = race.seat_of(visitor)
    rematch = race.rematch if _may_follow(race, visitor) else None
    final = places_of(race.seats.all()) if race.phase is Phase.OVER else {}
    return {
        "type": "race",
        "id": race.id,
        "phase": race.phase,
        "public": race.is_public,
        "minutes": race.minutes,
        "by": DecidedBy(race.by),
        "variant": race.layout.variant,
        "difficulty": race.difficulty or None,
        "host": race.host.number if race.host else None,
        "starts_in_ms": ms_until(race.starts_at),
        "ends_in_ms": ms_until(race.ends_at),
        "seats": [_seat_state(seat, games, final.get(seat)) for seat in race.seats.all()],
        "you": own.number if own else None,
        "rematch": rematch.pk if rematch else None,
        "rematch_offered": bool(own) and not _blocks(race, own, (rematch or race).host),
        "rematch_started": bool(rematch and rematch.starts_at),
        "rematch_wanted_by": list(map(str, _wanting(race, rematch, own))) if rematch else [],
    }


def stored_state(race: Race, visitor: Visitor) -> RaceState:
    """Returns the state with each racer's progress, which it reads from their logs."""
    games = [seat.running_game for seat in race.seats.all() if seat.running_game]
    limits.spend_on_logs(visitor, *games)
    progress = {}
    for game in games:
        with suppress(Game.DoesNotExist):  # deleted just now, with its player's account
            progress[game.pk] = states.state(Play.load(game))
    return race_state(race, progress, visitor)


def _may_follow(race: Race, visitor: Visitor) -> bool:
    """Returns whether to name the rematch. Onlookers must not walk into a private one."""
    rematch = race.rematch
    if not rematch or rematch.is_public or rematch.starts_at or race.seat_of(visitor):
        return bool(rematch)
    return any(seat.is_held_by(visitor) for seat in race.series_seats)  # they sat this one out


def _blocks(race: Race, blocker: Seat | None, blocked: Seat | None) -> bool:
    return bool(
        blocker and blocked and (blocker.player_id, blocked.player_id) in race.rematch_blocks
    )


def _wanting(race: Race, rematch: Race, own: Seat | None) -> list[Seat]:
    """Returns who is ready for the rematch. That invites, so it does not cross a block."""
    if rematch.starts_at:
        return list(rematch.seats.all())
    if _blocks(race, own, rematch.host) or _blocks(race, rematch.host, own):
        return []
    ready = (seat for seat in rematch.seats.all() if seat.is_standing_by)
    return [seat for seat in ready if not _blocks(race, own, seat)]


def _seat_state(seat: Seat, games: Mapping[str, State], final_place: int | None) -> SeatState:
    """Returns a seat's state, from its outcome or, while its game is on, from `games`."""
    outcome, game = seat.entrant or Entrant(), games.get(seat.game_id or "")
    state: SeatState = {
        "seat": seat.number,
        "name": str(seat),
        "ready": seat.is_ready,
        "present": seat.is_present,
        "head_start": seat.head_start,
        "game": seat.game_id,
        "status": outcome.status or None,
        "cards_home": outcome.cards_home,
        "moves": outcome.moves,
        "elapsed_ms": None if seat.race.is_by_moves else outcome.elapsed_ms,
        "place": outcome.place,
        "place_may_change": bool(outcome.place) and may_be_beaten(seat, games),
        "final_place": final_place,
        "still_racing": seat.is_still_racing,
    }
    if game and not outcome.is_over:
        state["status"], state["moves"] = game["status"], game["moves"]
        state["cards_home"] = sum(game["foundations"].values())
    return state
