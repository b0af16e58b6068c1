"""How a race that is over is shown: its podium, its chart, and the score over its rematches."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Q

from accounts.visitors import Visitor
from games.contests.places import order_of
from games.templatetags.game_figures import clock
from games.views.charts import cards_home_chart
from modes.races.models import Race, Seat

_STEPS = 3


class Step(NamedTuple):
    place: int
    seat: Seat


class Score(NamedTuple):
    races: int
    wins: list[tuple[Seat, int]]  # the most first


def results_of(race: Race, visitor: Visitor) -> dict[str, Any]:
    games = [(str(seat), seat.game) for seat in race.seats.all() if seat.game]
    steps = places(race)
    return {
        "podium": [(place, str(seat), _score_of(seat)) for place, seat in steps[:_STEPS]],
        "chart": cards_home_chart(games, visitor),
    }


def _score_of(seat: Seat) -> str:
    assert seat.entrant is not None
    outcome = seat.entrant
    return clock(outcome.elapsed_ms or 0) if outcome.is_won else f"{outcome.cards_home} home"


def places(race: Race) -> list[Step]:
    """Returns the final places: wins, then the rest by cards home. Equal counts share one."""
    orders = {
        seat: order_of(seat.entrant)
        for seat in race.seats.all()
        if seat.entrant and seat.entrant.status and not seat.entrant.voided
    }
    steps = [
        Step(1 + sum(other < own for other in orders.values()), seat)
        for seat, own in orders.items()
    ]
    return sorted(steps, key=lambda step: step.place)


def running_score(race: Race, *, is_over: bool) -> Score | None:
    """Returns the seated players' wins up to this race. None until there has been a rematch."""
    if not race.first_race_id:
        return None
    series = Race.objects.filter(Q(pk=race.series_id) | Q(first_race_id=race.series_id))
    so_far = series.filter(created_at__lte=race.created_at)
    so_far = so_far if is_over else so_far.exclude(pk=race.pk)
    winners = Seat.objects.filter(race__in=so_far, entrant__place=1)
    wins: Counter[tuple[int | None, str]] = Counter(winners.values_list("player", "guest_id"))
    seated = [
        (seat, wins[seat.player_id, seat.guest_id])
        for seat in race.seats.all()
        if not seat.is_deleted
    ]
    return Score(so_far.count(), sorted(seated, key=lambda row: -row[1]))
