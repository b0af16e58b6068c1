"""The page of a leaderboard that an address asks for: of everyone, a club, or those followed."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple, TypeVar

from django.http import HttpRequest

from accounts.models import Follow
from leaderboards.ranking import PAGE_SIZE, Page, Ranking
from leaderboards.refusals import NoSuchChoice, NoSuchPage, SignInToNarrow

T = TypeVar("T")
Choice = TypeVar("Choice", bound=Enum)


def is_narrowed(request: HttpRequest) -> bool:
    """Returns whether the query asks for only a club, or only followed players."""
    return _is_following(request) or bool(request.GET.get("club"))


def page_number(request: HttpRequest) -> int:
    number = request.GET.get("page", "1")
    if not (number.isdecimal() and len(number) < 10 and int(number) > 0):
        raise NoSuchPage
    return int(number)


def asked_choice(request: HttpRequest, name: str, default: Choice) -> Choice:
    """Returns the member of `default`'s enum that the query's parameter `name` asks for."""
    choices = {choice.value: choice for choice in type(default)}
    value = request.GET.get(name, default.value)
    if value not in choices:
        raise NoSuchChoice(name=name, choices=", ".join(choices))
    return choices[value]


def asked_page(request: HttpRequest, ranking: Ranking[T]) -> Page[T]:
    """Returns the page that the query asks for. Other players' rows on it may lag a moment."""
    return page_for(request, ranking, asked_players(request), page_number(request))


def page_for(
    request: HttpRequest,
    ranking: Ranking[T],
    players: set[int] | None,
    number: int,
    size: int = PAGE_SIZE,
) -> Page[T]:
    """Returns a page of these players' rows, or with None the cached page of everyone's."""
    if players is None:
        return ranking.cached_page(number, ranking.viewer(request.user.pk), size)
    return ranking.page_among(players, number, request.user.pk, size)


def asked_players(request: HttpRequest) -> set[int] | None:
    """Returns the ids of the players whom the query asks for, or None for everyone."""
    club = request.GET.get("club") or None
    return players_shown(request.user.pk, following=_is_following(request), club=club)


def _is_following(request: HttpRequest) -> bool:
    return request.user.is_authenticated and bool(request.GET.get("following"))


class _Clubs(NamedTuple):
    of_player: Callable[[int], list[tuple[str, str]]]
    members: Callable[[int | None, str], list[int]]


_clubs: _Clubs


def use_clubs(
    of_player: Callable[[int], list[tuple[str, str]]],
    members: Callable[[int | None, str], list[int]],
) -> None:
    """Registers how clubs are read, since their app is above this one.

    `members` refuses an outsider.
    """
    global _clubs
    _clubs = _Clubs(of_player, members)


def clubs_of(player_id: int) -> list[tuple[str, str]]:
    """Returns the id and the name of each of the player's clubs."""
    return _clubs.of_player(player_id)


def players_shown(viewer_id: int | None, *, following: bool, club: str | None) -> set[int] | None:
    """Returns the ids of the players whom a narrowed leaderboard shows, or None for everyone."""
    members = None if club is None else set(_clubs.members(viewer_id, club))
    if not following:
        return members
    if not viewer_id:
        raise SignInToNarrow
    followed = Follow.objects.filter(follower=viewer_id).values_list("followed", flat=True)
    theirs = {viewer_id, *followed}
    return theirs if members is None else theirs & members
