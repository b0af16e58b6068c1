"""Races as a way to play: their terms, their parts of a game's pages, and the end of a game."""

from typing import Any

from core.realtime import pubsub
from games.contests.entrants import award_places, close_if_all_are_over
from games.models import Terms
from games.modes import Mode
from games.play.endings import Ending
from modes.races.models import Seat

RACE = Mode(
    kind="race",
    label="Race",
    terms=Terms(unranked_reason="race", public=True, counts_on_profile=True, undo_allowed=True),
    panel="races/mode/panel.html",
    result_summary="races/mode/result_summary.html",
    result="races/mode/result.html",
    way_back="races/mode/way_back.html",
    origin="races/mode/origin.html",
    history="races/mode/history.html",
    history_needs=("entrant__seat__race__seats__entrant",),
    win_word="finished",  # only one of them wins
    why_unranked="Races are scored by place, not on the leaderboards.",
)


def place_racers(ending: Ending, **kwargs: Any) -> None:
    if ending.game.kind == RACE.kind:
        seat = Seat.objects.filter(entrant__game=ending.game)
        for contest_id, *race_ids in seat.values_list("entrant__contest", "race", "race__rematch"):
            award_places(contest_id)
            close_if_all_are_over(contest_id)
            for race_id in filter(None, race_ids):
                pubsub.publish_on_commit(f"race.{race_id}", {})
