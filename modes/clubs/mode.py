"""An event's rounds as a way to play: their terms, and their parts of a game's pages."""

from django.utils.translation import gettext_lazy

from games.models import Game, Terms
from games.modes import Mode
from modes.clubs.access import is_in_club_of
from modes.clubs.models import Event


def _event_url(game: Game) -> str:
    return Event.objects.get(rounds__contest__embargo=game.embargo_id).get_absolute_url()


EVENT = Mode(
    kind="event",
    label=gettext_lazy("Event round"),
    # The games of a public event are made public as they start.
    terms=Terms(unranked_reason="event", counts_on_profile=True, undo_allowed=True),
    admits=is_in_club_of,
    entry_url=_event_url,
    screened=True,
    tells_of_voids=True,
    panel="clubs/mode/panel.html",
    result_summary="clubs/mode/result_summary.html",
    result="clubs/mode/result.html",
    way_back="clubs/mode/way_back.html",
    origin="clubs/mode/origin.html",
    history="clubs/mode/history.html",
    history_needs=("entrant__attempt__round__event",),
    why_unranked="",
    give_up_warning=gettext_lazy(
        "This is your one attempt at this round. It counts with the cards home now."
    ),
)
