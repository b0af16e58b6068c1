"""How a race is shown: its podium, its chart, the score over its rematches, and its preview."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Q

from accounts.visitors import Visitor
from games.previews.of_games import opening_of, score_of
from games.previews.preview import Figure, Picture, Preview, drawable
from games.templatetags.game_figures import clock
from games.views.charts import cards_home_chart
from modes.races.models import Phase, Race, Seat
from modes.races.places import places_of
from modes.races.selectors import find_race

_STEPS = 3
_PREVIEW_TITLE = "A FreeCell race"
_PREVIEW_HEADINGS = {Phase.WAITING: "Join the race", Phase.OVER: "The race is over"}


class Score(NamedTuple):
    races: int
    wins: list[tuple[Seat, int]]  # the most first


def results_of(race: Race, visitor: Visitor) -> dict[str, Any]:
    games = [(str(seat), seat.game) for seat in race.seats.all() if seat.game]
    places = places_of(race.seats.all())
    podium = [(place, str(seat), _score_of(seat)) for seat, place in places.items()]
    return {"podium": podium[:_STEPS], "chart": cards_home_chart(games, visitor)}


def _score_of(seat: Seat) -> str:
    """Returns the figure that a seat was placed by. A head start may be longer than its game."""
    outcome = seat.entrant
    assert outcome is not None
    if not outcome.is_won:
        return score_of(outcome, "").value
    if seat.race.is_by_moves:
        return f"{outcome.moves} moves"
    time = clock(outcome.elapsed_ms or 0)
    return f"{time} less {seat.head_start} min" if seat.head_start else time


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


def preview_of_room(race_id: str) -> Preview:
    """Returns what a chat shows for a link to a room: an invitation, and in the end its winner."""
    race = find_race(race_id)
    if won := _preview_of_winner(race):
        return won
    is_open = race.phase is Phase.WAITING
    welcome = " No account is needed to join." if is_open else ""
    return Preview(
        title=_PREVIEW_TITLE,
        description=f"The same deal, at the same moment.{welcome}",
        picture=Picture(
            eyebrow=race.variant.label("Everyone gets the same deal"),
            heading=_PREVIEW_HEADINGS.get(race.phase, "The race is on"),
        ),
    )


def _preview_of_winner(race: Race) -> Preview | None:
    winners, racers = race.winners, len(race.seats.all())
    if race.phase is not Phase.OVER or not winners or any(seat.has_gone for seat in winners):
        return None
    seat, score = winners[0], _score_of(winners[0])
    assert seat.entrant is not None
    heading, figure = f"{drawable(str(seat), 'A guest')} won", Figure(score, "time")
    description = f"{seat} won in {score}, in a race of {racers}."
    if race.is_by_moves:
        figure = Figure(str(seat.entrant.moves), "moves")
        description = f"{seat} won with the fewest moves, {figure.value}, in a race of {racers}."
    elif race.has_head_starts:
        time = clock(seat.entrant.elapsed_ms or 0)
        figure = Figure(time, "time")
        description = f"{seat} won in {time}, in a race of {racers} with head starts."
    if len(winners) > 1:
        heading = "A shared win"
        description = f"{len(winners)} players shared the win with {score}, in a race of {racers}."
    return Preview(
        title=_PREVIEW_TITLE,
        description=description,
        picture=Picture(
            eyebrow=race.variant.label("A race"),
            heading=heading,
            figures=(figure, Figure(str(racers), "racers")),
            cards=opening_of(seat.game) if seat.game else None,
        ),
    )
