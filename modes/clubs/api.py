import datetime as dt
from typing import Literal

from django.contrib.admin.models import ADDITION, LogEntry
from django.http import HttpRequest
from ninja import Field, Query, Router, Schema, Status
from pydantic import AwareDatetime, BaseModel, StrictInt

from accounts.access.callers import ANYONE, SESSION_OR_TOKEN
from accounts.models import User
from accounts.visitors import Visitor
from core.api import PageNumber, or_error, rows_on_page
from games.solver.answers import Difficulty
from leaderboards.ranking import PAGE_SIZE
from modes.clubs import access, joining, running
from modes.clubs.events import counting, organising, standings
from modes.clubs.events.listing import known_events
from modes.clubs.events.plans import Plan
from modes.clubs.events.standings import Row
from modes.clubs.models import USUAL_MINUTES, Event, EventPhase, Membership, RankedBy
from modes.clubs.refusals import SignInForClubs, SignInToOrganise, StaffOnly

router = Router(tags=["clubs and events"])


class NewClub(Schema, extra="forbid"):
    name: str


class Invite(Schema):
    invite: str


class ClubState(Schema):
    id: str
    name: str
    members: int
    organiser: bool = Field(description="Whether the caller is one.")
    closed: bool
    invite: str | None = Field(description="Only for an organiser.")


class Clubs(Schema):
    total: int
    entries: list[ClubState]


class Left(Schema):
    left: bool = True


class NewEvent(BaseModel, extra="forbid"):
    name: str
    club: str | None = Field(None, description="None for a public event, which only staff make.")
    deals: StrictInt
    starts_at: AwareDatetime
    ends_at: AwareDatetime
    by: RankedBy = RankedBy.TIME
    minutes: StrictInt = USUAL_MINUTES
    variant: str = Plan.variant
    difficulty: Difficulty | None = None
    repeat: Literal["weekly"] | None = None
    time_zone: str = Plan.time_zone


class EventTerms(Schema):
    id: str
    name: str
    club: str | None
    phase: EventPhase
    deals: int
    starts_at: dt.datetime
    ends_at: dt.datetime
    by: RankedBy
    minutes: int
    variant: str
    difficulty: Difficulty | None
    repeat: Literal["weekly"] | None
    time_zone: str


class Events(Schema):
    total: int
    entries: list[EventTerms]


class EventStanding(Schema):
    rank: int
    username: str
    points: float
    won_ms: int = Field(description="The time over the deals that they won.")
    rounds: list[float | None]


class EventState(EventTerms):
    final: bool = Field(description="Whether the standings are those stored at its close.")
    total: int
    standings: list[EventStanding]
    me: EventStanding | None
    games: list[str | None] = Field(description="The caller's attempt at each round.")


@router.post("/clubs", response=or_error({201: ClubState}), auth=SESSION_OR_TOKEN)
def make_club(request: HttpRequest, asked: NewClub) -> Status[ClubState]:
    return Status(201, show_club(request, joining.make_club(Visitor.of(request), asked.name).pk))


@router.get("/clubs", response=or_error({200: Clubs}), auth=SESSION_OR_TOKEN)
def own_clubs(request: HttpRequest, query: Query[PageNumber]) -> Clubs:
    if not request.user.pk:
        raise SignInForClubs
    theirs = Membership.objects.filter(player=request.user.pk).select_related("club")
    shown, total = rows_on_page(theirs.order_by("pk"), query.page, PAGE_SIZE)
    return Clubs(total=total, entries=list(map(_club_state, shown)))


@router.get("/clubs/{club_id}", response=or_error({200: ClubState}), auth=SESSION_OR_TOKEN)
def show_club(request: HttpRequest, club_id: str) -> ClubState:
    """Returns a club, to its members alone."""
    return _club_state(access.membership(request.user.pk, club_id))


@router.post("/clubs/{club_id}/join", response=or_error({200: ClubState}), auth=SESSION_OR_TOKEN)
def join_club(request: HttpRequest, club_id: str, asked: Invite) -> ClubState:
    joining.join(request.user.pk, asked.invite, club_id)
    return show_club(request, club_id)


@router.post("/clubs/{club_id}/leave", response=or_error({200: Left}), auth=SESSION_OR_TOKEN)
def leave_club(request: HttpRequest, club_id: str) -> Left:
    running.leave(Visitor.of(request), club_id)
    return Left()


@router.post("/events", response=or_error({201: EventState}), auth=SESSION_OR_TOKEN)
def make_event(request: HttpRequest, asked: NewEvent) -> Status[EventState]:
    user = request.user
    if not isinstance(user, User):
        raise SignInToOrganise
    given = asked.model_dump(exclude={"club", "repeat", "difficulty"})
    plan = Plan(**given, difficulty=asked.difficulty or "", repeats=bool(asked.repeat))
    if asked.club is not None:
        event = organising.make_for_club(Visitor.of(request), asked.club, plan)
    elif user.is_staff and user.has_perm("clubs.add_event"):
        event = organising.make_public(Event(creator=user), plan)
        LogEntry.objects.log_actions(user.pk, [event], ADDITION, "Added through the API.")
    else:
        raise StaffOnly
    return Status(201, _event_state(event, 1, user.pk))


@router.get("/events", response=or_error({200: Events}), auth=ANYONE)
def list_events(request: HttpRequest, query: Query[PageNumber]) -> Events:
    """Lists the public events and those of the caller's clubs, the last to start first."""
    events = known_events(request.user.pk).order_by("-starts_at", "pk")
    shown, total = rows_on_page(events, query.page, PAGE_SIZE)
    return Events(total=total, entries=list(map(_terms, shown)))


@router.get("/events/{event_id}", response=or_error({200: EventState}), auth=ANYONE)
def show_event(request: HttpRequest, event_id: str, query: Query[PageNumber]) -> EventState:
    event = access.known_event(request.user.pk, event_id).event
    counting.catch_up(event)
    return _event_state(event, query.page, request.user.pk)


def _club_state(member: Membership) -> ClubState:
    club = member.club
    return ClubState(
        id=club.pk,
        name=club.name,
        members=access.members_of(club.pk).count(),
        organiser=member.is_organiser,
        closed=bool(club.closed_at),
        invite=club.invitation.key if member.is_organiser and not club.closed_at else None,
    )


def _terms(event: Event) -> EventTerms:
    special = {
        "club": event.club_id,
        "difficulty": event.difficulty or None,
        "repeat": "weekly" if event.repeats else None,
    }
    plain = {name: getattr(event, name) for name in EventTerms.model_fields.keys() - special.keys()}
    return EventTerms.model_validate(plain | special)


def _event_state(event: Event, number: int, viewer_id: int | None) -> EventState:
    page = standings.page_of(event, number, viewer_id)
    return EventState(
        **dict(_terms(event)),
        final=bool(event.closed_at),
        total=page.total,
        standings=list(map(_standing, page.entries)),
        me=page.me and _standing(page.me),
        games=[cell.game for cell in standings.own_rounds(event, viewer_id, page.me)],
    )


def _standing(row: Row) -> EventStanding:
    return EventStanding(
        rank=row.line.rank,
        username=str(row.entry),
        points=row.line.half_points / 2,
        won_ms=row.line.won_ms,
        rounds=[None if halves is None else halves / 2 for halves in row.line.rounds],
    )
