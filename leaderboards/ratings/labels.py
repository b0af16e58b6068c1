"""A rating as it stands beside a name."""

from dataclasses import dataclass

from accounts.models import User
from leaderboards.ratings.strength import FIRST, PROVISIONAL_GAMES


@dataclass(frozen=True)
class RatingLabel:
    value: int
    games: int
    provisional: bool


def rating_label(value: int | None, games: int | None) -> RatingLabel:
    """Returns the label of a rating. Both arguments are None for a player who has none."""
    games = games or 0
    return RatingLabel(FIRST.value if value is None else value, games, games < PROVISIONAL_GAMES)


def rating_label_of(player: User) -> RatingLabel:
    """Returns a player's label. That takes a query, unless `rating` was selected with them."""
    rating = getattr(player, "rating", None)
    return rating_label(rating.value, rating.games) if rating else rating_label(None, None)
