"""The page of a leaderboard that an address asks for."""

from typing import TypeVar

from django.http import HttpRequest

from leaderboards.narrowing import players_shown
from leaderboards.ranking import Page, Ranking
from leaderboards.refusals import NoSuchPage

T = TypeVar("T")


def is_narrowed(request: HttpRequest) -> bool:
    return _is_following(request) or bool(request.GET.get("club"))


def page_number(request: HttpRequest) -> int:
    number = request.GET.get("page", "1")
    if not (number.isdecimal() and len(number) < 10 and int(number) > 0):
        raise NoSuchPage
    return int(number)


def asked_page(request: HttpRequest, ranking: Ranking[T]) -> Page[T]:
    return ranking.page_among(asked_players(request), page_number(request), request.user.pk)


def asked_players(request: HttpRequest) -> set[int] | None:
    club = request.GET.get("club") or None
    return players_shown(request.user.pk, following=_is_following(request), club=club)


def _is_following(request: HttpRequest) -> bool:
    return request.user.is_authenticated and bool(request.GET.get("following"))
