"""The site's five sections, and the pages in each."""

from typing import Any, NamedTuple

from django import template
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy, pgettext_lazy

register = template.Library()


class Section(NamedTuple):
    label: str | Promise
    pages: dict[str, str | Promise]  # its routes' names, and their tabs; it opens on the first
    also: tuple[str, ...]  # other routes, or their namespaces, that belong to it
    icon: str  # a path in a square of 24

    @property
    def first_page(self) -> str:
        return next(iter(self.pages))

    def holds(self, route: str) -> bool:
        return route in self.pages or route.partition(":")[0] in self.also


SECTIONS = (
    Section(
        # Translators: One of five that share a phone's width: nine letters at most.
        pgettext_lazy("section", "Play"),
        {"home": pgettext_lazy("section", "Play")},
        ("games", "sequence", "win_streaks", "deal", "deal_solution", "import"),
        "M10 3h9a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1z"
        "M6 6 3 7l4 14 5-1M14.5 8l2 2.5-2 2.5-2-2.5z",
    ),
    Section(
        # Translators: One of five that share a phone's width: nine letters at most.
        pgettext_lazy("section", "Daily"),
        {"daily": gettext_lazy("Today's deal"), "leaderboards": gettext_lazy("Leaderboards")},
        ("daily_of", "daily_solution"),
        "M4 5h16v16H4zM4 10h16M8 3v4m8-4v4m-7 8.5 2 2 4-4",
    ),
    Section(
        # Translators: One of five that share a phone's width: nine letters at most.
        pgettext_lazy("section", "Friends"),
        {
            "friends:door": gettext_lazy("Play a friend"),
            "duels:lobby": gettext_lazy("Play anyone"),
            # Translators: The page of games that can be watched now.
            "live": gettext_lazy("Live"),
        },
        ("friends", "tables", "duels", "races"),
        "M12 20.5C8 17 3 13.5 3 8.8a4.7 4.7 0 0 1 9-1.9 4.7 4.7 0 0 1 9 1.9c0 4.7-5 8.2-9 11.7z",
    ),
    Section(
        # Translators: One of five that share a phone's width: nine letters at most.
        pgettext_lazy("section", "Puzzles"),
        {
            "puzzles:overview": gettext_lazy("Puzzles"),
            "lessons:overview": gettext_lazy("Lessons"),
            "analysis:board": gettext_lazy("Analysis"),
        },
        ("puzzles", "lessons", "analysis"),
        "M4 8h5a2.8 2.8 0 1 1 3 0h5v5a2.8 2.8 0 1 1 0 3v5H4z",
    ),
    Section(
        # Translators: One of five that share a phone's width: nine letters at most.
        pgettext_lazy("section", "Clubs"),
        {
            "clubs:overview": gettext_lazy("Clubs"),
            "events:overview": gettext_lazy("Events"),
            "players": gettext_lazy("Find a player"),
        },
        ("clubs", "events"),
        "M9 4a3.5 3.5 0 1 0 .01 0zM2 20a7 6 0 0 1 14 0M16 4.5a3.5 3.5 0 0 1 0 6.5"
        "M18 14.5a7 6 0 0 1 4 5.5",
    ),
)
# Routes that are views of another page, and so have its tab.
_VIEWS = {
    "ratings": "leaderboards",
    "win_streaks:leaderboard": "leaderboards",
    "friends:player": "friends:door",
    "friends:turns": "friends:door",
}


@register.inclusion_tag("parts/section_pages.html", name="section_pages")
@register.inclusion_tag("parts/sections.html", name="sections")
def navigation(route: str) -> dict[str, Any]:
    """Shows the sections, or the pages of one, marking where the route of that name belongs."""
    route = _VIEWS.get(route, route)
    current = next((section for section in SECTIONS if section.holds(route)), None)
    return {"sections": SECTIONS, "current": current, "route": route}
