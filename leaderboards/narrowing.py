"""Narrowing a leaderboard to the players whom the viewer follows, or to one of their clubs."""

from collections.abc import Callable

from accounts.models import Follow
from leaderboards.refusals import SignInToNarrow

# The clubs' app is above this one, so it sets these as it starts.
clubs_of: Callable[[int], list[tuple[str, str]]]  # the id and name of each of a player's clubs
member_ids: Callable[[int | None, str], list[int]]  # of a club, for a viewer; refuses an outsider


def players_shown(viewer_id: int | None, *, following: bool, club: str | None) -> set[int] | None:
    """Returns the ids of the players whom a narrowed leaderboard shows, or None for everyone."""
    members = None if club is None else set(member_ids(viewer_id, club))
    if not following:
        return members
    if not viewer_id:
        raise SignInToNarrow
    followed = Follow.objects.filter(follower=viewer_id).values_list("followed", flat=True)
    theirs = {viewer_id, *followed}
    return theirs if members is None else theirs & members
