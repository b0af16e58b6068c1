"""The map, which is also where a player sets their place, skips a deal, or stops."""

from typing import Any

from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.visitors import Visitor
from games.engine.deals import LAST_DEAL, parse_deal_number
from games.engine.errors import NoSuchDeal
from modes.sequence import maps, places, wins
from modes.sequence.maps import Span, State
from modes.sequence.refusals import NoSuchPartOfMap


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def map_page(request: HttpRequest, part: str = "") -> HttpResponse:
    """Shows a part of the visitor's own map: by default, the 32,000 deals that they are in."""
    try:
        asked = Span.named(part) if part else None
    except NoSuchPartOfMap as refusal:
        raise refusal.leading_to(reverse("sequence:map")) from None
    problem = ""
    if request.method == "POST":
        try:
            return _change_place(request)
        except NoSuchDeal as refusal:
            problem = str(refusal)
    visitor = Visitor.of(request)
    place = places.place_of(visitor)
    span = asked or Span.around(place.number, maps.SHEET)
    context = {
        "place": place,
        "may_skip": place.leads and place.number < LAST_DEAL,
        "span": span,
        "problem": problem,
        "typed": request.POST.get("next", "")[:30],
        **_contents(span, visitor, place.number),
    }
    return render(request, "sequence/map.html", context, status=400 if problem else 200)


def _contents(span: Span, visitor: Visitor, place: int) -> dict[str, Any]:
    if span.size == maps.SHEET:
        won = wins.won_by_thousand(visitor)
        return {"won_in_all": sum(won.values()), "blocks": maps.thousands(span, won, place)}
    states = maps.states_in(span, visitor)
    context = {"won_here": list(states.values()).count(State.WON), "states": set(states.values())}
    if span.size == maps.THOUSAND:
        return context | {"blocks": maps.hundreds(span, states, place)}
    return context | {"deals": maps.deals(states, place), "here": str(place)}


def _change_place(request: HttpRequest) -> HttpResponse:
    """Does what one of the map's forms asks, and leads to where that shows."""
    if "stop" in request.POST:
        places.stop(Visitor.about_to_play(request))
        messages.info(request, _("You have stopped playing in order. Your place is kept."))
        return redirect("sequence:map")
    number = parse_deal_number(request.POST.get("skip_to") or request.POST.get("next", ""))
    visitor = Visitor.about_to_play(request)
    if request.POST.get("skip_to"):
        places.skip(visitor, number)
        number = places.place_of(visitor).number
    else:
        if number < LAST_DEAL and wins.is_unwinnable(number):
            passed = _("Deal {number} cannot be won, so it is passed over.")
            messages.info(request, passed.format(number=intcomma(number)))
            number += 1
        places.set_place(visitor, number)
    messages.success(request, _("You are at deal {number}.").format(number=intcomma(number)))
    return redirect(maps.url_of(number))
