"""Links that show the same page with another choice in its query, from the first row."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from leaderboards.paging import clubs_of, is_narrowed

register = template.Library()

Choices = Iterable[tuple[str, str | Promise]]  # values, and their labels. The first is the default.


class Link(NamedTuple):
    label: str | Promise
    href: str
    is_chosen: bool


@register.inclusion_tag("leaderboards/menu.html", name="menu")
@register.inclusion_tag("leaderboards/tabs.html", name="tabs")
def choice_links(
    request: HttpRequest, name: str, parameter: str, choices: Choices, at: str = ""
) -> dict[str, Any]:
    """Shows a link for each value of a query's `parameter`. `at` is the anchor to come back to."""
    labels = dict(choices)
    asked = request.GET.get(parameter)
    chosen = asked if asked in labels else next(iter(labels))
    links = [
        Link(label, _href(request, at, **{parameter: value}), value == chosen)
        for value, label in labels.items()
    ]
    return {"name": name, "links": links}


@register.simple_tag
def players_menu(request: HttpRequest, at: str = "") -> str:
    """Offers everyone, those whom the viewer follows, and each of their clubs. Not to a guest."""
    if not request.user.pk:
        return ""
    club, is_some = request.GET.get("club"), is_narrowed(request)
    links = (
        Link(_("Everyone"), everyones(request, at), not is_some),
        Link(
            _("Players I follow"), _href(request, at, following="1", club=""), is_some and not club
        ),
        *(
            Link(name, _href(request, at, following="", club=pk), pk == club)
            for pk, name in clubs_of(request.user.pk)
        ),
    )
    return render_to_string("leaderboards/menu.html", {"name": _("Whom to show"), "links": links})


@register.simple_tag
def everyones(request: HttpRequest, at: str = "") -> str:
    """Returns the address of this page when it is not narrowed."""
    return _href(request, at, following="", club="")


@register.simple_tag
def same_players(request: HttpRequest) -> str:
    """Returns the query that narrows another leaderboard as this one is, if it is."""
    asked = {"following": request.GET.get("following") and "1", "club": request.GET.get("club")}
    kept = {name: value for name, value in asked.items() if value}
    return f"?{urlencode(kept)}" if kept else ""


def _href(request: HttpRequest, at: str, **changes: str) -> str:
    """Returns this page's address with `changes` to its query. A blank value leaves the query."""
    asked = {**request.GET.dict(), "page": "", **changes}
    query = urlencode({name: value for name, value in asked.items() if value})
    return request.path + (query and f"?{query}") + (at and f"#{at}")
