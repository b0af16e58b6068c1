"""What a preview says, and which pages have one of their own.

A page is described from its address alone. No request and no visitor reach a describer, so a
preview cannot hold more than a stranger with that link may know.
"""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.urls import ResolverMatch
from django.utils.translation import gettext as _

from accounts.visitors import Visitor
from core.refusals import Refusal
from games.engine.position import Position
from games.previews import letters

SIZE = (1200, 630)
STRANGER = Visitor()


class Figure(NamedTuple):
    value: str
    label: str


@dataclass(frozen=True, kw_only=True)
class Picture:
    """The contents of a preview's picture. A name goes through `drawable`."""

    eyebrow: str
    heading: str
    figures: tuple[Figure, ...] = ()  # there is room for two
    cards: Position | None = None  # otherwise their backs

    @property
    def alt(self) -> str:
        return f"{self.heading} · {self.eyebrow}"

    @property
    def digest(self) -> str:
        """A hash that changes whenever the drawing would, for the cache, the ETag and the URL."""
        return hashlib.sha256(repr((self, settings.FREECELL_NAME)).encode()).hexdigest()[:12]


@dataclass(frozen=True, kw_only=True)
class Preview:
    title: str
    description: str
    picture: Picture


Describer = Callable[..., Preview | None]


class Page(NamedTuple):
    """An address whose kind of page has a describer."""

    describe: Describer
    arguments: Mapping[str, str]
    query: Mapping[str, str]

    def preview(self) -> Preview | None:
        """Returns the page's preview, or None alike for what is private, gone or never was."""
        try:
            return self.describe(**self.arguments, **self.query)
        except (Refusal, ObjectDoesNotExist):
            return None


_describers: dict[str, tuple[Describer, Sequence[str]]] = {}


def register(describe: Describer, *route_names: str, query: Sequence[str] = ()) -> None:
    """Makes `describe` the source of these routes' previews.

    It is called with a route's arguments, and with those parameters in `query` that are given.
    """
    _describers.update(dict.fromkeys(route_names, (describe, query)))


def page_at(match: ResolverMatch | None, query: Mapping[str, str]) -> Page | None:
    """Returns the `Page` for a resolved address, or None if its route has no describer."""
    if not match or match.view_name not in _describers:
        return None
    describe, names = _describers[match.view_name]
    return Page(describe, match.kwargs, {name: query[name] for name in names if name in query})


def of_the_site() -> Preview:
    """Returns the preview for every page that has none of its own."""
    return Preview(
        title=settings.FREECELL_NAME,
        description=_(
            "Play FreeCell in your browser: the numbered deals in order, a daily deal, "
            "hints, lessons and puzzles."
        ),
        picture=Picture(eyebrow=_("Dailies, races and puzzles"), heading=_("Play FreeCell")),
    )


def drawable(name: str, instead: str) -> str:
    """Returns `name` without what the fonts lack, or `instead` if that would lose a letter."""
    name = letters.composed(name)
    if any(char.isalnum() and not letters.is_writable(char) for char in name):
        return instead
    return " ".join("".join(filter(letters.is_writable, name)).split()) or instead
