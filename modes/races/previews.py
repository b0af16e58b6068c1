"""What a chat shows for a link to a room: an invitation, and in the end its winner."""

from games.previews.of_games import opening_of, score_of
from games.previews.preview import Figure, Picture, Preview, drawable
from modes.races.models import Phase, Race
from modes.races.selectors import find_race

_TITLE = "A FreeCell race"
_HEADINGS = {Phase.WAITING: "Join the race", Phase.OVER: "The race is over"}


def of_room(race_id: str) -> Preview:
    race = find_race(race_id)
    if won := _of_winner(race):
        return won
    is_open = race.phase is Phase.WAITING
    welcome = " No account is needed to join." if is_open else ""
    return Preview(
        title=_TITLE,
        description=f"The same deal, at the same moment.{welcome}",
        picture=Picture(
            eyebrow=race.variant.label("Everyone gets the same deal"),
            heading=_HEADINGS.get(race.phase, "The race is on"),
        ),
    )


def _of_winner(race: Race) -> Preview | None:
    seat, racers = race.winner, len(race.seats.all())
    if race.phase is not Phase.OVER or not (seat and seat.entrant and seat.game) or seat.has_gone:
        return None
    time = score_of(seat.entrant, "time")
    return Preview(
        title=_TITLE,
        description=f"{seat} won in {time.value}, in a race of {racers}.",
        picture=Picture(
            eyebrow=race.variant.label("A race"),
            heading=f"{drawable(str(seat), 'A guest')} won",
            figures=(time, Figure(str(racers), "racers")),
            cards=opening_of(seat.game),
        ),
    )
