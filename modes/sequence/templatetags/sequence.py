"""What pages say of a place, and what the browser keeps of it for when there is no signal."""

import json
from functools import lru_cache
from itertools import islice
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.html import json_script

from accounts.visitors import Visitor
from games.engine.deals import numbered_deal
from games.wire import states
from modes.sequence import maps, places, wins
from modes.sequence.models import Place

register = template.Library()

_DEALS_AHEAD, _RUNS_AHEAD = 1000, 20  # more than anyone plays between two signals


@register.filter
def opening_cards(place: Place) -> str:
    return _cards_of(place.number)


@lru_cache(maxsize=512)
def _cards_of(deal: int) -> str:
    return json.dumps(states.cards(numbered_deal(deal)))


register.filter("map_url", maps.url_of)


@register.filter
def unwinnable_passed(place: Place) -> list[int]:
    """Returns the unwinnable deals that the place's last move passed over."""
    has_passed = place.passed_from < place.number
    return wins.unwinnable_between(place.passed_from, place.number - 1) if has_passed else []


@register.simple_tag
def place_script(place: Place) -> str:
    """Gives `static/js/storage/place.js` the place, with no query."""
    return json_script(_for_script(place), "own-place")


@register.simple_tag
def place_script_for_table(request: HttpRequest) -> str:
    """Gives it the visitor's place, and the deals ahead that it has to pass over by itself."""
    visitor = Visitor.of(request)
    place = places.place_of(visitor)
    proved = wins.unwinnable_between(place.passed_from, place.number + _DEALS_AHEAD)
    ahead = {
        "unwinnable": sorted({*wins.UNWINNABLE, *proved}),
        "won": list(islice(wins.runs_won(visitor, place.number + 1), _RUNS_AHEAD)),
    }
    return json_script(_for_script(place) | ahead, "own-place")


def _for_script(place: Place) -> dict[str, Any]:
    return {
        "next": place.number,
        "passed_from": place.passed_from,
        "leads": place.leads if place.pk else None,  # with no row, a win of deal 1 decides
        "unwinnable": wins.UNWINNABLE,
    }
