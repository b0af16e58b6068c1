"""Who has won a duel."""

from games.contests.entrants import order_of
from modes.duels.models import DuelOutcome, Side

SCORES = {DuelOutcome.WON: 1.0, DuelOutcome.DRAWN: 0.5, DuelOutcome.LOST: 0.0}


def outcome_against(side: Side, rival: Side) -> DuelOutcome | None:
    """Returns how `side` did. None until both are over, or if a void hit one that did not lose."""
    if not (side.entrant and rival.entrant and side.is_over and rival.is_over):
        return None
    own, theirs = order_of(side.entrant), order_of(rival.entrant)
    if (side.entrant.voided and own <= theirs) or (rival.entrant.voided and theirs <= own):
        return None
    if own == theirs:
        return DuelOutcome.DRAWN
    return DuelOutcome.WON if own < theirs else DuelOutcome.LOST


def outcome_of(side: Side) -> str | None:
    """Returns the stored outcome. One against a bot counts for nothing, and is worked out."""
    return outcome_against(side, side.rival) if side.rival.is_bot else side.outcome or None
