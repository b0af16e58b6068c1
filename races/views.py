from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from core.serving.pacing import Appointments
from core.serving.sharing import read_once
from core.views import post_or_redirect
from games.access.listings import games_to_watch
from games.access.sight import consents
from games.engine.variants import parse_variant, variant_or_standard
from races import rooms, selectors
from races.charts import progress_chart
from races.models import LEAST_MINUTES, MOST_MINUTES, MOST_SEATS, Phase
from races.refusals import BadTimeLimit, StartedWithoutYou, UnknownRoomAction
from races.states import stored_state

_LIVE_PAGES, _ONLOOKERS = Appointments(), Appointments()


class RoomForm(forms.Form):
    is_public = forms.BooleanField(required=False)
    minutes = forms.IntegerField(min_value=LEAST_MINUTES, max_value=MOST_MINUTES)


@require_safe
@never_cache
def live(request: HttpRequest) -> HttpResponse:
    context = {
        "rooms": read_once("open rooms", selectors.open_rooms),
        "races": read_once("races to watch", selectors.races_to_watch),
        "games": games_to_watch(Visitor.of(request)),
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
        raise BadTimeLimit(least=LEAST_MINUTES, most=MOST_MINUTES)
    variant = variant_or_standard(request.POST.get("variant"))
    return redirect(rooms.create(Visitor.of(request), variant=variant, **form.cleaned_data))


@require_safe
@never_cache
def room(request: HttpRequest, race_id: str) -> HttpResponse:
    race, visitor = rooms.settled_race(race_id), Visitor.of(request)
    seat, state = race.seat_of(visitor), stored_state(race, visitor)
    if state["phase"] is Phase.RACING and seat and seat.game and not seat.is_over:
        return redirect(seat.game)
    standings = sorted(
        zip(race.seats.all(), state["seats"], strict=True),
        key=lambda row: (row[1]["place"] or MOST_SEATS + 1, -row[1]["cards_home"]),
    )
    context = {
        "race": race,
        "phase": state["phase"],
        "own": seat,
        "standings": standings,
        "watchable": [
            it for it in race.seats.all() if it != seat and it.game and consents(it.player)
        ],
        "chart": progress_chart(race, visitor) if state["phase"] is Phase.OVER else None,
        "state": state,
        "pause_ms": 0 if seat else _ONLOOKERS.next_in_ms(),
        "own_rematch_seat": race.rematch.seat_of(visitor) if race.rematch else None,
        "config": {"race": state},
    }
    return render(request, "races/room.html", context)


@post_or_redirect("races:room")
def act(request: HttpRequest, race_id: str) -> HttpResponse:
    visitor = Visitor.about_to_play(request)
    match action := request.POST.get("action"):
        case "join":
            rooms.join(visitor, race_id)
        case "ready" | "wait":
            rooms.set_ready(visitor, race_id, is_ready=action == "ready")
        case "variant":
            rooms.set_variant(visitor, race_id, parse_variant(request.POST.get("variant", "")))
        case "start":
            rooms.start_now(visitor, race_id)
        case "rematch":
            try:
                race_id = rooms.rematch(visitor, race_id)
            except StartedWithoutYou as refusal:  # since the button was shown
                messages.info(request, str(refusal))
                return redirect(refusal.url)
        case "leave":
            rooms.leave(visitor, race_id)
            return redirect("live")
        case _:
            raise UnknownRoomAction
    return redirect("races:room", race_id)
