"""The page of a leaderboard that an address asks for."""

from typing import TypeVar

from django.http import HttpRequest

from leaderboards.ranking import Page, Ranking
from leaderboards.refusals import NoSuchPage

T = TypeVar("T")


def is_narrowed(request: HttpRequest) -> bool:
    return request.user.is_authenticated and bool(request.GET.get("following"))


def asked_page(request: HttpRequest, ranking: Ranking[T]) -> Page[T]:
    number, viewer_id = request.GET.get("page", "1"), request.user.pk
    if not (number.isdecimal() and len(number) < 10 and int(number) > 0):
        raise NoSuchPage
    if viewer_id and is_narrowed(request):
        return ranking.page_among_followed(int(number), viewer_id)
    return ranking.page(int(number), viewer_id)
