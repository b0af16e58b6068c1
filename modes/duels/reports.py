"""A duel in words, for its pages and for the table's result."""

from typing import NamedTuple

from games.engine.history import Status
from modes.duels.models import Duel, DuelOutcome, Kind, Side, Unmatched
from modes.duels.outcomes import margin_between, outcome_of
from modes.duels.pairing import MOST_WAITING
from modes.duels.states import DuelPhase, may_answer, phase_of

_HEADINGS = {DuelOutcome.WON: "You won", DuelOutcome.LOST: "You lost", DuelOutcome.DRAWN: "A draw"}
_ENDS = {Status.WON: "You finished", Status.RESIGNED: "You gave up", Status.EXPIRED: "Time ran out"}
_WHY_NO_PERSON = {
    Unmatched.GUEST: "",
    Unmatched.PRACTICE: "A duel with a bot of your choice is not rated.",
    Unmatched.TOO_MANY: (
        f"It is not rated. You had {MOST_WAITING} attempts waiting for a person already, so this "
        "one does not wait."
    ),
    Unmatched.EXPIRED: "No person raced your attempt within 7 days, so it is not rated.",
    Unmatched.WITHDRAWN: "Your attempt was withdrawn before a person raced it, so it is not rated.",
}


class Report(NamedTuple):
    heading: str
    summary: str = ""
    note: str = ""


def report_for(own: Side) -> Report:
    duel, rival, phase = own.duel, own.rival, phase_of(own)
    if may_answer(own):
        return Report(
            f"{rival} challenges you",
            "You both play one fresh deal, and the faster win takes it.",
            "You have 15 minutes from when you accept. It counts head to head, and is not rated.",
        )
    if phase in (DuelPhase.COUNTDOWN, DuelPhase.RACING):
        return Report(*_introduction(own))
    if duel.kind == Kind.CHALLENGE and duel.unmatched:
        return Report("No duel", _why_unanswered(own))
    if phase is DuelPhase.WAITING:
        soon = " within 15 minutes" if rival.entrant else ""
        note = f"You need not wait here: the result will be in your inbox{soon}."
        return Report(_own_end(own), _what_is_awaited(own), note)
    if not (outcome := outcome_of(own)):
        return Report("Voided", _VOIDED)
    return Report(
        _HEADINGS[DuelOutcome(outcome)], _verdict(own, outcome, "You"), _what_it_counts_for(own)
    )


def report_on(duel: Duel) -> Report:
    """For anyone else, once it has closed."""
    first = duel.first
    if not first.rival.entrant:
        return Report(f"A challenge by {first}", "It was not taken up.")
    outcome = outcome_of(first)
    summary = _verdict(first, outcome, str(first)) if outcome else _VOIDED
    return Report(f"{first} against {first.rival}", summary)


_VOIDED = "Staff voided a game of this duel, so it has no winner and moves no rating."


def _introduction(own: Side) -> tuple[str, str]:
    duel, rival = own.duel, own.rival
    if rival.is_bot:
        waits = " Your attempt then waits for a person, and that is rated, even if you give up."
        return (
            f"You race {rival}",
            f"This is a bot, not a person.{waits if duel.open_until else ''}",
        )
    if duel.kind == Kind.LIVE:
        return f"You race {rival}, live", "You both start at the same moment. It is rated."
    if own is duel.first:
        return f"You challenge {rival}", "You play now, and they have 7 days to answer."
    counts = "It is rated." if duel.is_rated else "It counts head to head."
    return f"You race a recording of {rival}", f"Their attempt unfolds at its real pace. {counts}"


def _own_end(own: Side) -> str:
    return _ENDS[Status(own.entrant.status)] if own.entrant else ""


def _what_is_awaited(own: Side) -> str:
    if not own.rival.entrant:
        return f"{own.rival} has yet to answer your challenge."
    is_live = own.duel.kind == Kind.LIVE or own is not own.duel.first
    return f"{own.rival} is {'still playing' if is_live else 'racing your attempt now'}."


def _why_unanswered(own: Side) -> str:
    who = str(own.rival) if own is own.duel.first else "You"
    if own.duel.unmatched == Unmatched.DECLINED:
        return f"{who} declined the challenge."
    if own.duel.unmatched == Unmatched.EXPIRED:
        return f"{who} did not answer the challenge within 7 days."
    if own.rival.has_gone:
        return "Your rival's account has been closed, so this challenge is no longer open."
    return "This challenge is no longer open."


def _verdict(side: Side, outcome: str, name: str) -> str:
    assert side.entrant is not None
    assert side.rival.entrant is not None
    margin, rival = margin_between(side.entrant, side.rival.entrant), _in_a_sentence(side.rival)
    if outcome == DuelOutcome.LOST:
        return f"{side.rival} won {margin}."
    return f"{name} {'beat' if outcome == DuelOutcome.WON else 'drew with'} {rival} {margin}."


def _in_a_sentence(side: Side) -> str:
    return str(side).lower() if side.guest_id or side.has_gone else str(side)


def _what_it_counts_for(own: Side) -> str:
    duel = own.duel
    if duel.open_until:
        return "A bot moves no rating. Your attempt now waits for a person, and that is rated."
    if own.rival.is_bot:
        return _WHY_NO_PERSON[Unmatched(duel.unmatched)]
    if duel.kind == Kind.CHALLENGE:
        return "A challenge counts head to head, and is not rated."
    return "" if duel.is_rated else "It is not rated, since an account was closed before it ended."
