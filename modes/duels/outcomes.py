"""Who has won, and by how much."""

from django.template.defaultfilters import pluralize

from games.contests.places import order_of
from games.models import Entrant
from games.templatetags.game_figures import clock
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


def margin_between(one: Entrant, other: Entrant) -> str:
    """Returns the margin in words, to follow "won" or "drew"."""
    winner, loser = sorted([one, other], key=order_of)
    if not winner.is_won:
        if winner.cards_home == loser.cards_home:
            return f"with {winner.cards_home} card{pluralize(winner.cards_home)} home each"
        return f"on cards home, {winner.cards_home} to {loser.cards_home}"
    if not loser.is_won:
        return "as the only one to finish"
    lead_ms = (loser.elapsed_ms or 0) - (winner.elapsed_ms or 0)
    if lead_ms >= 60_000:
        return f"by {clock(lead_ms)}"
    if lead_ms:
        return f"by {lead_ms / 1000:.{3 if lead_ms < 100 else 1}f} seconds"
    return "on moves, in the same time" if winner.moves < loser.moves else "by finishing first"
