"""Races as a way to play: their terms, their parts of a game's pages, and the end of a game."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy, pgettext_lazy

from core.realtime import pubsub
from games.contests.entrants import award_places, close_if_all_are_over
from games.models import Terms, Unranked
from games.modes import Mode
from games.play.endings import Ending
from modes.races.models import Seat
from modes.races.places import places_of

RACE = Mode(
    kind="race",
    label=pgettext_lazy("noun", "Race"),
    terms=Terms(unranked_reason="race", public=True, counts_on_profile=True, undo_allowed=True),
    panel="races/mode/panel.html",
    result_summary="races/mode/result_summary.html",
    result="races/mode/result.html",
    way_back="races/mode/way_back.html",
    origin="races/mode/origin.html",
    history="races/mode/history.html",
    history_needs=("entrant__seat__race__seats__entrant",),
    win_word="finished",  # only one of them wins
    why_unranked=gettext_lazy("Races are scored by place, not on the leaderboards."),
)
# A race by moves has no clock in view, so its times are in no list, record or statistic.
UNTIMED = replace(RACE.terms, unranked_reason=Unranked.RELAXED.value)


def place_racers(ending: Ending, **kwargs: Any) -> None:
    if ending.game.kind != RACE.kind:
        return
    in_the_race = Seat.objects.filter(race__seats__entrant__game=ending.game)
    seats = {
        seat.entrant: seat for seat in in_the_race.select_related("race", "entrant") if seat.entrant
    }
    if not seats:
        return
    places = places_of(seat for entrant, seat in seats.items() if entrant.is_won)
    award_places({entrant: places.get(seat) for entrant, seat in seats.items()})
    entrant, seat = seats.popitem()
    close_if_all_are_over(entrant.contest_id)
    for race_id in filter(None, (seat.race_id, seat.race.rematch_id)):
        pubsub.publish_on_commit(f"race.{race_id}", {})
