"""A duel in words: for its pages, for the table's result, and for a link's preview."""

from typing import NamedTuple

from core.ids import is_id
from games.engine.history import Status
from games.previews.of_games import opening_of, score_of
from games.previews.preview import Picture, Preview
from modes.duels.models import Duel, DuelOutcome, Kind, Side, Unmatched
from modes.duels.outcomes import outcome_of, word_for_page
from modes.duels.pairing import MOST_WAITING
from modes.duels.selectors import duel_with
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
_BOT_ONLY = "This is a bot, not a person."
_BOT_THEN_PERSON = (
    "This is a bot, not a person. A person may race your attempt later: that is rated, even if "
    "you give up."
)
_VOIDED = "Staff voided a game of this duel, so it has no winner and moves no rating."


class Report(NamedTuple):
    """How a duel stands: a heading, a line under it, and small print."""

    heading: str
    summary: str = ""
    note: str = ""


def report_for(own: Side) -> Report:
    """Reports on a duel to one of its players."""
    duel, rival, phase = own.duel, own.rival, phase_of(own)
    if may_answer(own):
        return Report(
            f"{rival} challenges you",
            "One deal, and the faster win takes it.",
            "You have 15 minutes from when you accept. It is not rated.",
        )
    if phase in (DuelPhase.COUNTDOWN, DuelPhase.RACING):
        return _introduction(own)
    if duel.kind == Kind.CHALLENGE and duel.unmatched:
        return Report("No duel", _why_unanswered(own))
    if phase is DuelPhase.WAITING:
        return _while_waiting(own)
    if not (outcome := outcome_of(own)):
        return Report("Voided", _VOIDED)
    summary = word_for_page(own, outcome, is_reader=True)
    return Report(_HEADINGS[DuelOutcome(outcome)], summary, _what_it_counts_for(own))


def report_on(duel: Duel) -> Report:
    """Reports on a closed duel to anyone who did not play in it."""
    first = duel.first
    if not first.rival.entrant:
        return Report(f"A challenge by {first}", "It was not taken up.")
    outcome = outcome_of(first)
    summary = word_for_page(first, outcome, is_reader=False) if outcome else _VOIDED
    return Report(f"{first} against {first.rival}", summary)


def _introduction(own: Side) -> Report:
    duel, rival = own.duel, own.rival
    if rival.is_bot:
        return Report(f"You race {rival}", _BOT_THEN_PERSON if duel.open_until else _BOT_ONLY)
    if duel.kind == Kind.LIVE:
        return Report(f"You race {rival}, live", "It is rated.")
    if own is duel.first:
        return Report(f"You challenge {rival}", "You play now, and they have 7 days to answer.")
    summary = "It is rated." if duel.is_rated else "It is not rated."
    return Report(f"You race a recording of {rival}", summary)


def _while_waiting(own: Side) -> Report:
    """Reports to a player whose attempt is over, while the rival's is not."""
    heading = _ENDS[Status(own.entrant.status)] if own.entrant else ""
    if not own.rival.entrant:
        note = "The result will be in your inbox."
        return Report(heading, f"{own.rival} has yet to answer your challenge.", note)
    note = "The result will be in your inbox within 15 minutes."
    if own.duel.kind == Kind.LIVE or own is not own.duel.first:
        return Report(heading, f"{own.rival} has yet to finish.", note)
    return Report(heading, f"{own.rival} is racing your attempt now.", note)


def _why_unanswered(own: Side) -> str:
    is_challenger = own is own.duel.first
    if own.duel.unmatched == Unmatched.DECLINED:
        if is_challenger:
            return f"{own.rival} declined the challenge."
        return "You declined the challenge."
    if own.duel.unmatched == Unmatched.EXPIRED:
        if is_challenger:
            return f"{own.rival} did not answer the challenge within 7 days."
        return "You did not answer the challenge within 7 days."
    if own.rival.has_gone:
        return "Your rival's account has been closed, so this challenge is no longer open."
    return "This challenge is no longer open."


def _what_it_counts_for(own: Side) -> str:
    duel = own.duel
    if duel.open_until:
        return "Your attempt now waits for a person, and that is rated."
    if own.rival.is_bot:
        return _WHY_NO_PERSON[Unmatched(duel.unmatched)]
    if duel.kind == Kind.CHALLENGE:
        return "A challenge is not rated."
    return "" if duel.is_rated else "It is not rated, since an account was closed before it ended."


def preview_of_duel(duel_id: str) -> Preview | None:
    """Returns what a chat shows for a link. Until a duel closes, a stranger may know nothing."""
    duel = duel_with(duel_id) if is_id(duel_id) else None
    if not (duel and duel.closed_at):
        return None
    sides = [duel.first, duel.first.rival]
    if any(side.has_gone or not side.entrant or side.entrant.voided for side in sides):
        return None
    report = report_on(duel)
    return Preview(
        title=f"FreeCell duel: {report.heading}",
        description=report.summary,
        picture=Picture(
            eyebrow="A duel",
            heading=report.heading,
            figures=tuple(score_of(side.entrant, str(side)) for side in sides if side.entrant),
            cards=opening_of(duel.first.game) if duel.first.game else None,
        ),
    )
