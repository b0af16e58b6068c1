from typing import Any, NamedTuple, cast

from django import template
from django.db.models import F, prefetch_related_objects
from django.utils.html import format_html, format_html_join
from django.utils.translation import pgettext

from accounts.templatetags.players import unbroken
from games.models import Game
from modes.clubs.access import is_known_to
from modes.clubs.events import scoring, times
from modes.clubs.events.standings import Cell
from modes.clubs.models import Event, EventPhase, Round

register = template.Library()
register.filter(scoring.figure)
register.filter(scoring.written)
register.filter(times.local_day)
register.filter(times.hour)
register.filter(times.roughly_in)
register.filter(times.roughly_to)
register.filter(times.time_to)
register.filter(times.window)
register.simple_tag(scoring.how_you_came)


class AtTheTable(NamedTuple):
    event: Event
    number: int
    next_number: int | None


@register.filter
def in_a_grid(cell: Cell) -> str:
    """Renders one cell of the standings. It is not a template, since a page has hundreds."""
    if not cell.summary:
        return "\N{EN DASH}"
    points = "" if cell.half_points is None else scoring.figure(cell.half_points)
    text = format_html("<b>{}</b> <small>{}</small>", points, cell.summary)
    return format_html('<a href="{}">{}</a>', cell.replay_url, text) if cell.game else text


@register.filter
def in_a_row(names: list[str]) -> str:
    """Lists names with no "and", since more may follow."""
    return format_html_join(pgettext("list", ", "), "{}", ([unbroken(name)] for name in names))


@register.filter
def each_round_played(event: Any) -> list[bool]:
    """Returns a flag for each round of one of `current_events`, those that were played first."""
    return [number < event.rounds_played for number in range(event.deals)]


@register.filter
def opens_for(event: Event, viewer: Any) -> bool:
    """Returns whether the viewer may open an event, which one who left its club may not."""
    if not (event.club_id and viewer.pk):
        return not event.club_id
    prefetch_related_objects([viewer], "memberships")  # once for the whole list
    return any(member.club_id == event.club_id for member in viewer.memberships.all())


@register.simple_tag(takes_context=True)
def at_the_table(context: Any, game: Game) -> AtTheTable | None:
    """Returns a game's event, its round and the next to play, or None if the player has left."""
    found = vars(context["request"]).setdefault("rounds_at_the_table", {})
    if game.pk not in found:  # the table's panel and its result both ask
        found[game.pk] = _at_the_table(context["user"].pk, game)
    return cast(AtTheTable | None, found[game.pk])


def _at_the_table(viewer_id: int | None, game: Game) -> AtTheTable | None:
    known = Round.objects.filter(is_known_to(viewer_id, "event__"))
    rounds = known.filter(attempts__entry__attempts__entrant__game=game.pk).select_related("event")
    played = {dealt.number: dealt for dealt in rounds.annotate(embargo=F("contest__embargo"))}
    this = next((dealt for dealt in played.values() if dealt.embargo == game.embargo_id), None)
    if not this:
        return None
    left = set(range(1, this.event.deals + 1)).difference(played)
    next_number = min(left, default=None) if this.event.phase is EventPhase.OPEN else None
    return AtTheTable(this.event, this.number, next_number)
