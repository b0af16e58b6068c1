"""Links that show the same page with another choice in its query, from the first row."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string

from leaderboards.narrowing import clubs_of
from leaderboards.paging import is_narrowed

register = template.Library()

Choices = Iterable[tuple[str, str]]  # values, and their labels. The first is the default.


class Link(NamedTuple):
    label: str
    href: str
    is_chosen: bool


@register.simple_tag
def tabs(request: HttpRequest, name: str, parameter: str, choices: Choices, at: str = "") -> str:
    """`at` is the anchor to come back to."""
    return _rendered("leaderboards/tabs.html", name, _links(request, parameter, choices, at))


@register.simple_tag
def menu(request: HttpRequest, name: str, parameter: str, choices: Choices, at: str = "") -> str:
    return _rendered("leaderboards/menu.html", name, _links(request, parameter, choices, at))


@register.simple_tag
def players_menu(request: HttpRequest, at: str = "") -> str:
    """Everyone, those whom the viewer follows, or one of their clubs. A guest has no choice."""
    if not request.user.pk:
        return ""
    club, is_some = request.GET.get("club"), is_narrowed(request)
    links = (
        Link("Everyone", everyones(request, at), not is_some),
        Link("Players I follow", _href(request, at, following="1", club=""), is_some and not club),
        *(
            Link(name, _href(request, at, following="", club=pk), pk == club)
            for pk, name in clubs_of(request.user.pk)
        ),
    )
    return _rendered("leaderboards/menu.html", "Whom to show", links)


@register.simple_tag
def everyones(request: HttpRequest, at: str = "") -> str:
    return _href(request, at, following="", club="")


def _links(request: HttpRequest, parameter: str, choices: Choices, at: str) -> tuple[Link, ...]:
    labels = dict(choices)
    chosen = asked if (asked := request.GET.get(parameter)) in labels else next(iter(labels))
    return tuple(
        Link(label, _href(request, at, **{parameter: value}), value == chosen)
        for value, label in labels.items()
    )


def _href(request: HttpRequest, at: str, **changes: str) -> str:
    """A blank value leaves the query."""
    asked = {**request.GET.dict(), "page": "", **changes}
    query = urlencode({name: value for name, value in asked.items() if value})
    return request.path + (query and f"?{query}") + (at and f"#{at}")


@lru_cache(maxsize=256)
def _rendered(template_name: str, name: str, links: tuple[Link, ...]) -> str:
    return render_to_string(template_name, {"name": name, "links": links})
