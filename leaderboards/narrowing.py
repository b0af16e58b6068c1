"""Narrowing a leaderboard to the players whom the viewer follows, or to one of their clubs."""

from collections.abc import Callable
from typing import NamedTuple

from accounts.models import Follow
from leaderboards.refusals import SignInToNarrow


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
