"""Checking that a duel's outcome follows from its attempts, and its rating changes from that."""

from modes.duels.models import Duel, DuelOutcome, Side
from modes.duels.outcomes import SCORES, outcome_against


def fault_in(duel: Duel) -> str | None:
    if duel.closed_at and any(side.running_game for side in duel.people):
        return "It is closed, but a game is still being played."
    faults = {side.role: _fault_of(side) for side in duel.people}
    return "; ".join(f"the {role} side {fault}" for role, fault in faults.items() if fault) or None


def _fault_of(side: Side) -> str | None:
    is_decided = side.duel.closed_at and not side.rival.is_bot
    outcome = (is_decided and outcome_against(side, side.rival)) or ""
    if side.outcome != outcome:
        return f"is recorded as {side.outcome!r}, but its games give {str(outcome)!r}"
    if not (side.player_id and side.entrant):
        return None
    steps = list(side.entrant.rating_changes.order_by("pk"))
    counts = bool(outcome and side.duel.is_rated)
    if counts != bool(len(steps) % 2):  # they go rated, voided, restored, voided and so on
        return f"{'should' if counts else 'should not'} have moved a rating"
    points = sum(step.points for step in steps) if counts else None
    if side.rating_change != points:
        return f"shows {side.rating_change} points, but its rating moved by {points}"
    if counts and steps[0].score != SCORES[DuelOutcome(outcome)]:
        return f"has {outcome}, but was rated with a score of {steps[0].score}"
    return None
