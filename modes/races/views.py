"""The page of rooms and live games, and the page of one room."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.relations import blocked_by
from accounts.signing_in.guest_names import LONGEST_GUEST_NAME, NAME_SESSION_KEY
from accounts.visitors import Visitor
from core.links import absolute_url, is_local, qr_code
from core.realtime.pacing import Appointments
from core.refusals import BadRequest
from core.views import post_or_redirect
from games.access.listings import games_to_watch, recent_wins
from games.access.sight import consents
from games.engine.variants import parse_variant, variant_or_standard
from games.solver.answers import Difficulty
from games.templatetags.game_figures import clock
from modes.races import refusals, rooms, selectors
from modes.races.models import (
    LEAST_MINUTES,
    MOST_MINUTES,
    MOST_SEATS,
    Phase,
    Race,
    Seat,
)
from modes.races.results import results_of, running_score
from modes.races.states import RaceState, stored_state

LIVE_BOARDS = 4

_LIVE_PAGES, _ONLOOKERS = Appointments(), Appointments()


class RoomForm(forms.Form):
    is_public = forms.BooleanField(required=False)
    minutes = forms.IntegerField(min_value=LEAST_MINUTES, max_value=MOST_MINUTES)


class RemovalForm(forms.Form):
    number = forms.IntegerField()
    name = forms.CharField()


@require_safe
@never_cache
def live(request: HttpRequest) -> HttpResponse:
    """Lists the open rooms, and the games and races that can be watched."""
    games = games_to_watch(Visitor.of(request))
    boards = [game for game in games if game.is_visible][:LIVE_BOARDS]
    context = {
        "boards": boards,
        "recent_wins": [] if boards else recent_wins(request.user.get_username()),
        "rooms": selectors.open_rooms(request.user.pk),
        "races": selectors.races_to_watch(request.user.pk),
        "games": [game for game in games if game not in boards],
        "most_seats": MOST_SEATS,
        "pause_ms": _LIVE_PAGES.next_in_ms(),
    }
    return render(request, "races/live.html", context)


@post_or_redirect("live")
def new_race(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("live"))
    form = RoomForm(request.POST)
    if not form.is_valid():
        raise refusals.BadTimeLimit(least=LEAST_MINUTES, most=MOST_MINUTES)
    variant = variant_or_standard(request.POST.get("variant"))
    terms = {**form.cleaned_data, "variant": variant, "difficulty": _difficulty(request)}
    return redirect(rooms.create(Visitor.of(request), **terms))


@require_safe
@never_cache
def room(request: HttpRequest, race_id: str) -> HttpResponse:
    """Shows a room in any phase. A racer whose game is on is sent to its table."""
    race, visitor = rooms.settled_race(race_id), Visitor.of(request)
    seat, state = race.seat_of(visitor), stored_state(race, visitor)
    if state["phase"] is Phase.RACING and seat and seat.running_game:
        return redirect(seat.running_game)
    standings = [
        (racer, shown, shown["final_place"] or shown["place"])
        for racer, shown in zip(race.seats.all(), state["seats"], strict=True)
    ]
    standings.sort(key=lambda row: (row[2] or MOST_SEATS + 1, -row[1]["cards_home"]))
    own_place = next((shown["final_place"] for racer, shown, _ in standings if racer == seat), None)
    playing = [other for other in race.seats.all() if other.running_game]
    context = {
        "race": race,
        "phase": state["phase"],
        "time_left": _time_left(state),
        "own": seat,
        "own_place": own_place,
        "is_place_shared": sum(place == own_place for *_, place in standings) > 1,
        "standings": standings,
        "watchable": [other for other in playing if consents(other.player)],
        **(_invitation(request, race, seat) if state["phase"] is Phase.WAITING else {}),
        **(results_of(race, visitor) if state["phase"] is Phase.OVER else {}),
        "score": running_score(race, is_over=state["phase"] is Phase.OVER),
        "state": state,
        "pause_ms": 0 if seat else _ONLOOKERS.next_in_ms(),
        "own_rematch_seat": race.rematch.seat_of(visitor) if race.rematch else None,
        "config": {"race": state},
    }
    return render(request, "races/room.html", context)


@post_or_redirect("races:room")
def act(request: HttpRequest, race_id: str) -> HttpResponse:
    """Does what a button of the room's page asks for, and leads back to the room."""
    visitor = Visitor.about_to_play(request)
    action = request.POST.get("action")
    match action:
        case "join":
            _join(request, visitor, race_id)
        case "remove":
            form = RemovalForm(request.POST)
            if not form.is_valid():
                raise refusals.UnknownRoomAction
            rooms.remove(visitor, race_id, **form.cleaned_data)
        case "difficulty":
            rooms.set_difficulty(visitor, race_id, _difficulty(request))
        case "ready" | "wait":
            rooms.set_ready(visitor, race_id, is_ready=action == "ready", by_page=True)
        case "variant":
            rooms.set_variant(visitor, race_id, parse_variant(request.POST.get("variant", "")))
        case "start":
            rooms.start_now(visitor, race_id)
        case "rematch":
            try:
                race_id = rooms.rematch(visitor, race_id, by_page=True)
            except (refusals.StartedWithoutYou, refusals.KeptOut) as refusal:
                messages.info(request, str(refusal))
                return redirect(refusal.url)
        case "leave":
            rooms.leave(visitor, race_id)
            return redirect("live")
        case _:
            raise refusals.UnknownRoomAction
    return redirect("races:room", race_id)


def _time_left(state: RaceState) -> str:
    """Returns what the clock shows until its script runs, in seconds rounded up."""
    ms = state["starts_in_ms"] if state["phase"] is Phase.COUNTDOWN else state["ends_in_ms"]
    return clock(max(ms or 0, 0) + 999).partition(".")[0]


def _invitation(request: HttpRequest, race: Race, own: Seat | None) -> dict[str, Any]:
    """Returns the context that a room needs while it gathers players."""
    link = absolute_url(request, race.get_absolute_url())
    blocked = blocked_by(request.user.pk)
    taken = {seat.number for seat in race.seats.all()}
    return {
        "link": link,
        "is_local_link": is_local(link),
        "qr_code": qr_code(link),
        "empty_seats": [number for number in range(1, MOST_SEATS + 1) if number not in taken],
        "is_host": own and own == race.host,
        "kept_out": None if own else rooms.keeping_out(race, Visitor.of(request)),
        "blocked_seats": [seat for seat in race.seats.all() if seat.player_id in blocked],
        "guest_name": request.session.get(NAME_SESSION_KEY, ""),
        "difficulties": [("", "Any"), *((level.value, level.capitalize()) for level in Difficulty)],
        "longest_name": LONGEST_GUEST_NAME,
    }


def _join(request: HttpRequest, visitor: Visitor, race_id: str) -> None:
    """Seats the visitor. A guest's name is kept for the form, even if it is refused."""
    name = request.POST.get("name", "")
    if visitor.guest_id:
        request.session[NAME_SESSION_KEY] = name[: 2 * LONGEST_GUEST_NAME]
    try:
        rooms.join(visitor, race_id, name)
    except BadRequest as refusal:
        messages.error(request, str(refusal))


def _difficulty(request: HttpRequest) -> Difficulty | None:
    text = request.POST.get("difficulty")
    try:
        return Difficulty(text) if text else None
    except ValueError:
        raise refusals.NoSuchDifficulty from None
