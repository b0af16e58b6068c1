"""What makes a game ranked: its terms, a signed-in start, no help, and a win in time."""

from games.models import Game, Terms, Unranked


def is_late(game: Game, at_ms: int) -> bool:
    deadline = game.deadline_ms
    return deadline is not None and at_ms > deadline


def unranked_reason(game: Game, *, assisted: bool, late: bool) -> str | None:
    """Returns the code for why the game is not ranked, or None if it is."""
    if not game.ranked:
        return game.unranked_reason or Terms.unranked_reason  # an empty one would read as ranked
    if not game.started_signed_in:
        return Unranked.GUEST
    if assisted:
        return Unranked.ASSISTED
    return Unranked.LATE if late else None
