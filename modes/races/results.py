"""How a race is shown: its podium, its chart, the score over its rematches, and its preview."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.visitors import Visitor
from games.previews.of_games import opening_of, score_of
from games.previews.preview import Figure, Picture, Preview, drawable
from games.templatetags.game_figures import clock
from games.views.charts import cards_home_chart
from modes.races.models import Phase, Race, Seat
from modes.races.places import places_of
from modes.races.selectors import find_race

_STEPS = 3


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
        return ngettext("{count} move", "{count} moves", outcome.moves).format(count=outcome.moves)
    time = clock(outcome.elapsed_ms or 0)
    if not seat.head_start:
        return time
    # Translators: A racer's time, and the head start that is taken off it.
    return _("{time} less {minutes} min").format(time=time, minutes=seat.head_start)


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
    if race.phase is Phase.WAITING:
        description = _("The same deal, at the same moment. No account is needed to join.")
        heading = _("Join the race")
    else:
        description = _("The same deal, at the same moment.")
        heading = _("The race is over") if race.phase is Phase.OVER else _("The race is on")
    eyebrow = race.variant.label(_("Everyone gets the same deal"))
    return Preview(
        title=_("A FreeCell race"),
        description=description,
        picture=Picture(eyebrow=eyebrow, heading=heading),
    )


def _preview_of_winner(race: Race) -> Preview | None:
    winners, racers = race.winners, len(race.seats.all())
    if race.phase is not Phase.OVER or not winners or any(seat.has_gone for seat in winners):
        return None
    seat, score = winners[0], _score_of(winners[0])
    assert seat.entrant is not None
    heading = _("{name} won").format(name=drawable(str(seat), _("A guest")))
    time, moves = clock(seat.entrant.elapsed_ms or 0), seat.entrant.moves
    # Translators: Under a figure, such as 2:05.3.
    figure = Figure(time, _("time"))
    # Translators: {racers} is how many took part, which is at least 2.
    description = _("{name} won in {time}, in a race of {racers}.")
    if race.is_by_moves:
        # Translators: Under a number.
        figure = Figure(str(moves), ngettext("move", "moves", moves))
        description = _("{name} won with the fewest moves, {moves}, in a race of {racers}.")
    elif race.has_head_starts:
        description = _("{name} won in {time}, in a race of {racers} with head starts.")
    if len(winners) > 1:
        heading = _("A shared win")
        # Translators: {winners} is at least 2. {score} is a time, or such as "90 moves".
        description = _("{winners} players shared the win with {score}, in a race of {racers}.")
    return Preview(
        title=_("A FreeCell race"),
        description=description.format(
            name=seat, time=time, moves=moves, score=score, winners=len(winners), racers=racers
        ),
        picture=Picture(
            eyebrow=race.variant.label(_("A race")),
            heading=heading,
            # Translators: Under a number.
            figures=(figure, Figure(str(racers), ngettext("racer", "racers", racers))),
            cards=opening_of(seat.game) if seat.game else None,
        ),
    )
