"""Whether a game counts for the boards."""

from games.models import Game, Kind, Unranked


def is_late(game: Game, at_ms: int) -> bool:
    deadline = game.deadline_ms
    return deadline is not None and at_ms > deadline


def unranked_reason(game: Game, *, assisted: bool, late: bool) -> Unranked | None:
    if game.kind == Kind.PRACTICE:
        return Unranked.PRACTICE
    if game.kind == Kind.RACE:
        return Unranked.RACE
    if not game.started_signed_in:
        return Unranked.GUEST
    if assisted:
        return Unranked.ASSISTED
    return Unranked.LATE if late else None
