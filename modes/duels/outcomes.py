"""Who has won a duel."""

from games.play.outcomes import order_of
from modes.duels.models import Outcome, Side

SCORES = {Outcome.WON: 1.0, Outcome.DRAWN: 0.5, Outcome.LOST: 0.0}


def outcome_against(side: Side, rival: Side) -> Outcome | None:
    """None until both are over, or if staff have voided an attempt that did not lose."""
    if not (side.entrant and rival.entrant and side.is_over and rival.is_over):
        return None
    own, theirs = order_of(side.entrant), order_of(rival.entrant)
    if (side.entrant.voided and own <= theirs) or (rival.entrant.voided and theirs <= own):
        return None
    return Outcome.DRAWN if own == theirs else Outcome.WON if own < theirs else Outcome.LOST


def outcome_of(side: Side) -> str | None:
    """The stored one, against a person. Against a bot it counts for nothing, so none is stored."""
    return outcome_against(side, side.rival) if side.rival.is_bot else side.outcome or None
