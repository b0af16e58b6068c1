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
from accounts.signing_in.guest_names import name_field, typed_name
from accounts.visitors import Visitor
from core.links import absolute_url, is_local, qr_code
from core.realtime.pacing import Appointments
from core.refusals import BadRequest
from core.views import post_or_redirect
from games.access.listings import games_to_watch, recent_wins
from games.access.sight import consents
from games.engine.variants import variant_or_standard
from games.templatetags.game_figures import whole_clock
from modes.races import choices, refusals, rooms, selectors
from modes.races.models import MOST_SEATS, Phase, Race, Seat
from modes.races.results import results_of, running_score
from modes.races.states import RaceState, stored_state

LIVE_BOARDS = 4

_LIVE_PAGES, _ONLOOKERS = Appointments(), Appointments()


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
        "pause_ms": _LIVE_PAGES.next_in_ms(),
    }
    return render(request, "races/live.html", context)


@post_or_redirect("friends:door")
def new_race(request: HttpRequest) -> HttpResponse:
    """Makes a room on the usual terms, or on those that the form has."""
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("friends:door"))
    form = request.POST
    race = rooms.create(
        Visitor.of(request),
        is_public=forms.BooleanField(required=False).clean(form.get("is_public")),
        minutes=choices.minutes_in(form) if "minutes" in form else None,
        variant=variant_or_standard(form.get("variant")),
        difficulty=choices.difficulty_in(form),
    )
    return redirect(race)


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
        case "ready" | "wait":
            rooms.set_ready(visitor, race_id, is_ready=action == "ready", by_page=True)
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
            return redirect("friends:door")
        case _:
            choices.choose(visitor, race_id, request.POST)
            return redirect(reverse("races:room", args=[race_id], fragment="room-choices"))
    return redirect("races:room", race_id)


def _time_left(state: RaceState) -> str:
    """Returns what the clock shows until its script runs, in seconds rounded up."""
    ms = state["starts_in_ms"] if state["phase"] is Phase.COUNTDOWN else state["ends_in_ms"]
    return whole_clock(max(ms or 0, 0) + 999)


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
        **name_field(request),
        **(choices.choices_in(race) if own and own == race.host else {}),
    }


def _join(request: HttpRequest, visitor: Visitor, race_id: str) -> None:
    """Seats the visitor, or says what is wrong with a guest's name."""
    try:
        rooms.join(visitor, race_id, typed_name(request))
    except BadRequest as refusal:
        messages.error(request, str(refusal))
