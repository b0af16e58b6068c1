"""One lock covers a club and all its events, and one more all the public events."""

from contextlib import AbstractContextManager

from core.database import one_at_a_time


def club_lock(club_id: str | None) -> AbstractContextManager[None]:
    return one_at_a_time(f"club:{club_id}")


def player_lock(player_id: int) -> AbstractContextManager[None]:
    """For the limits on one player. Take it before a club's."""
    return one_at_a_time(f"clubs of:{player_id}")
