"""A rating as it stands beside a name."""

from dataclasses import dataclass

from accounts.models import User
from leaderboards.ratings.strength import FIRST, PROVISIONAL_GAMES


@dataclass(frozen=True)
class Badge:
    value: int
    games: int
    provisional: bool


def badge(value: int | None, games: int | None) -> Badge:
    """Returns the badge of a rating. Both arguments are None for a player who has none."""
    games = games or 0
    return Badge(FIRST.value if value is None else value, games, games < PROVISIONAL_GAMES)


def badge_of(player: User) -> Badge:
    """Returns a player's badge. That takes a query, unless `rating` was selected with them."""
    rating = getattr(player, "rating", None)
    return badge(rating.value, rating.games) if rating else badge(None, None)
