"""The locks of clubs and events."""

from contextlib import AbstractContextManager

from core.database import one_at_a_time


def club_lock(club_id: str | None) -> AbstractContextManager[None]:
    """Locks a club and all its events, or with None all the public events.

    One lock leaves no order to get wrong. Hold it for a few queries, never while the solver works.
    """
    return one_at_a_time(f"club:{club_id}")


def player_lock(player_id: int) -> AbstractContextManager[None]:
    """Locks the limits on one player. Take it before a club's."""
    return one_at_a_time(f"clubs of:{player_id}")
