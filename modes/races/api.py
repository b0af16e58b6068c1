from typing import Annotated

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from pydantic import StrictBool, StrictInt

from accounts.access.callers import ANYONE, ANYONE_BUT_A_TOKEN
from accounts.visitors import Visitor
from core.api import or_error
from games.engine.variants import parse_variant, variant_or_standard
from games.solver.answers import Difficulty
from modes.races import rooms, terms
from modes.races.models import LEAST_MINUTES, MOST_MINUTES, USUAL_MINUTES, DecidedBy
from modes.races.states import RaceState, stored_state

router = Router(tags=["races"])
_RACE = or_error({200: RaceState})
Minutes = Annotated[StrictInt, Field(ge=LEAST_MINUTES, le=MOST_MINUTES)]


class NewRace(Schema, extra="forbid"):
    public: StrictBool = False
    minutes: Minutes = USUAL_MINUTES
    by: DecidedBy = Field(DecidedBy.TIME, description="By moves, the minutes are 60.")
    variant: str | None = None
    difficulty: Difficulty | None = None


class ChosenVariant(Schema):
    variant: str


class ChosenDifficulty(Schema):
    difficulty: Difficulty | None


class ChosenDecider(Schema):
    by: DecidedBy


class ChosenMinutes(Schema):
    minutes: Minutes


class ChosenListing(Schema):
    public: StrictBool


class ChosenHeadStart(Schema):
    seat: StrictInt
    head_start: StrictInt = Field(description="The minutes off that seat's time: 0, 1, 2, 5 or 10.")


class GuestName(Schema):
    name: str = Field(max_length=200, description="Shown after the word Guest.")


class ChosenSeat(Schema):
    seat: StrictInt


class Readiness(Schema):
    ready: StrictBool = True


@router.post("/races", response=or_error({201: RaceState}))
def create_race(request: HttpRequest, asked: NewRace) -> Status[RaceState]:
    """Makes a room, and seats its host."""
    variant = variant_or_standard(asked.variant)
    race = rooms.create(
        Visitor.of(request),
        is_public=asked.public,
        by=asked.by,
        minutes=asked.minutes if "minutes" in asked.model_fields_set else None,
        variant=variant,
        difficulty=asked.difficulty,
    )
    return Status(201, show_race(request, race.id))


@router.get("/races/{race_id}", response=_RACE, auth=ANYONE)
def show_race(request: HttpRequest, race_id: str) -> RaceState:
    return stored_state(rooms.settled_race(race_id), Visitor.of(request))


@router.post("/races/{race_id}/join", response=_RACE, auth=ANYONE_BUT_A_TOKEN)
def join_race(request: HttpRequest, race_id: str) -> RaceState:
    rooms.join(Visitor.about_to_play(request), race_id)
    return show_race(request, race_id)


@router.post("/races/{race_id}/name", response=_RACE, auth=ANYONE_BUT_A_TOKEN)
def join_race_by_name(request: HttpRequest, race_id: str, asked: GuestName) -> RaceState:
    """Takes a seat, or keeps it, under a guest's name. An account keeps its own."""
    rooms.join(Visitor.about_to_play(request), race_id, asked.name)
    return show_race(request, race_id)


@router.post("/races/{race_id}/remove", response=_RACE)
def remove_from_race(request: HttpRequest, race_id: str, asked: ChosenSeat) -> RaceState:
    """Lets the host of a waiting room remove a player, who cannot take another seat."""
    rooms.remove(Visitor.of(request), race_id, asked.seat)
    return show_race(request, race_id)


@router.post("/races/{race_id}/difficulty", response=_RACE)
def change_difficulty(request: HttpRequest, race_id: str, asked: ChosenDifficulty) -> RaceState:
    """Lets the host of a waiting room choose it, or null for any. Afterwards nobody is ready."""
    terms.set_difficulty(Visitor.of(request), race_id, asked.difficulty)
    return show_race(request, race_id)


@router.post("/races/{race_id}/ready", response=_RACE)
def ready_for_race(request: HttpRequest, race_id: str, asked: Readiness) -> RaceState:
    """Says whether the caller is ready. The countdown begins when everyone is."""
    rooms.set_ready(Visitor.of(request), race_id, is_ready=asked.ready)
    return show_race(request, race_id)


@router.post("/races/{race_id}/variant", response=_RACE)
def change_variant(request: HttpRequest, race_id: str, asked: ChosenVariant) -> RaceState:
    """Lets the host of a waiting room choose it. Afterwards nobody is ready."""
    terms.set_variant(Visitor.of(request), race_id, parse_variant(asked.variant))
    return show_race(request, race_id)


@router.post("/races/{race_id}/by", response=_RACE)
def change_decider(request: HttpRequest, race_id: str, asked: ChosenDecider) -> RaceState:
    """Lets the host of a waiting room choose what decides it. Afterwards nobody is ready."""
    terms.set_by(Visitor.of(request), race_id, asked.by)
    return show_race(request, race_id)


@router.post("/races/{race_id}/minutes", response=_RACE)
def change_minutes(request: HttpRequest, race_id: str, asked: ChosenMinutes) -> RaceState:
    """Lets the host of a waiting room choose its time limit. Afterwards nobody is ready."""
    terms.set_minutes(Visitor.of(request), race_id, asked.minutes)
    return show_race(request, race_id)


@router.post("/races/{race_id}/public", response=_RACE)
def change_listing(request: HttpRequest, race_id: str, asked: ChosenListing) -> RaceState:
    """Lets the host of a waiting room choose whether it is listed. Afterwards nobody is ready."""
    terms.set_public(Visitor.of(request), race_id, is_public=asked.public)
    return show_race(request, race_id)


@router.post("/races/{race_id}/head-start", response=_RACE)
def change_head_start(request: HttpRequest, race_id: str, asked: ChosenHeadStart) -> RaceState:
    """Lets the host of a waiting room give one to a seat. Afterwards nobody is ready."""
    terms.set_head_start(Visitor.of(request), race_id, asked.seat, asked.head_start)
    return show_race(request, race_id)


@router.post("/races/{race_id}/start", response=_RACE)
def start_race(request: HttpRequest, race_id: str) -> RaceState:
    """Starts without those who are not ready."""
    rooms.start_now(Visitor.of(request), race_id)
    return show_race(request, race_id)


@router.post("/races/{race_id}/leave", response=_RACE)
def leave_race(request: HttpRequest, race_id: str) -> RaceState:
    rooms.leave(Visitor.of(request), race_id)
    return show_race(request, race_id)


@router.post("/races/{race_id}/rematch", response=_RACE)
def rematch_race(request: HttpRequest, race_id: str) -> RaceState:
    """Answers with the next race."""
    return show_race(request, rooms.rematch(Visitor.of(request), race_id))
