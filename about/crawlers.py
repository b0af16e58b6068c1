"""What search engines are told. One list of pages is both the sitemap and all that they may read.

There are billions of deals, and each game, player and day has pages, so a crawler needs a bound.
"""

from functools import partial

from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from accounts.signing_in import invitations
from core.links import absolute_url
from games.previews import preview
from modes.lessons.attempts import lesson_called
from modes.lessons.course import LESSONS

# By route: a title and a description, for a search's results and for a chat's preview.
_PAGES = {
    "help": (
        gettext_noop("How to play FreeCell: rules and strategy"),
        gettext_noop(
            "The rules of FreeCell with pictures, how many cards move at once, and how to win more."
        ),
    ),
    "lessons:overview": (
        gettext_noop("Learn FreeCell in short lessons"),
        gettext_noop(
            "Learn FreeCell by playing, from the first move to planning ahead. "
            "No account is needed."
        ),
    ),
    "puzzles:overview": (
        gettext_noop("FreeCell puzzles"),
        gettext_noop(
            "FreeCell positions to solve, each with a proved answer, and a puzzle of the day."
        ),
    ),
    "analysis:editor": (
        gettext_noop("FreeCell solver: enter your cards"),
        gettext_noop("Enter any FreeCell position, and see whether it can be won, and how."),
    ),
    "leaderboards": (
        gettext_noop("FreeCell leaderboards"),
        gettext_noop("Who has won the daily FreeCell deal fastest, and in the fewest moves."),
    ),
}
_OTHER_PAGES = ["home", "daily", "about", "privacy", "terms"]
_DEALS = [*range(1, 1001), 1941, 10692, 11982]  # the last three are famous for being hard
# They fetch only a link that somebody has pasted, and some would obey the rule for crawlers.
_CHATS = ["Discordbot", "facebookexternalhit", "LinkedInBot", "Slackbot", "Twitterbot", "WhatsApp"]


def paths() -> list[str]:
    """Returns the pages for crawlers. A site that is by invitation has none."""
    if invitations.are_required():
        return []
    return [
        *map(reverse, [*_OTHER_PAGES, *_PAGES]),
        *(reverse("lessons:lesson", args=[slug]) for slug in LESSONS),
        *(reverse("deal", args=[number]) for number in _DEALS),
    ]


class Pages(Sitemap):  # type: ignore[type-arg]
    def items(self) -> list[str]:
        return paths()

    def location(self, item: str) -> str:
        return item


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    sitemap = absolute_url(request, reverse("sitemap"))
    context = {"chats": _CHATS, "paths": paths(), "sitemap": sitemap}
    return render(request, "about/robots.txt", context, content_type="text/plain")


def describe_pages() -> None:
    for route, (title, description) in _PAGES.items():
        preview.register(partial(_of_page, title, description), route)
    preview.register(_of_lesson, "lessons:lesson")


def _of_page(title: str, description: str) -> preview.Preview:
    return _described(_(title), _(description))


def _of_lesson(slug: str) -> preview.Preview:
    title = lesson_called(slug).title
    return _described(
        _("FreeCell lesson: {title}").format(title=title),
        _("A short FreeCell lesson to play: {title}.").format(title=title),
    )


def _described(title: str, description: str) -> preview.Preview:
    picture = preview.of_the_site().picture
    return preview.Preview(title=title, description=description, picture=picture)
