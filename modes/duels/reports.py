"""A duel in words: for its pages, for the table's result, and for a link's preview."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext, pgettext, pgettext_lazy

from core.ids import is_id
from games.engine.history import Status
from games.previews.of_games import opening_of, score_of
from games.previews.preview import Picture, Preview
from leaderboards.templatetags.scores import points
from modes.duels.models import Duel, DuelOutcome, Kind, Side, Unmatched
from modes.duels.outcomes import outcome_of, word_for_page
from modes.duels.pairing import MOST_WAITING
from modes.duels.selectors import duel_with
from modes.duels.states import DuelPhase, may_answer, phase_of

_HEADINGS = {
    DuelOutcome.WON: pgettext_lazy("against a rival", "You won"),
    DuelOutcome.LOST: pgettext_lazy("against a rival", "You lost"),
    DuelOutcome.DRAWN: pgettext_lazy("against a rival", "A draw"),
}
_ENDS = {
    Status.WON: gettext_noop("You finished"),
    Status.RESIGNED: gettext_noop("You gave up"),
    Status.EXPIRED: gettext_noop("Time ran out"),
}
_WHY_NO_PERSON: dict[str, str] = {
    Unmatched.PRACTICE: gettext_noop("A duel with a bot of your choice is not rated."),
    Unmatched.EXPIRED: gettext_noop(
        "No person raced your attempt within 7 days, so it is not rated."
    ),
    Unmatched.WITHDRAWN: gettext_noop(
        "Your attempt was withdrawn before a person raced it, so it is not rated."
    ),
}
_BOT_ONLY = gettext_noop("This is a bot, not a person.")
_BOT_THEN_PERSON = gettext_noop(
    "This is a bot, not a person. A person may race your attempt later: that is rated, even if "
    "you give up."
)
_VOIDED = gettext_noop("Staff voided a game of this duel, so it has no winner and moves no rating.")
# By its outcome, or by why a challenge has none.
_LABELS = {
    "won": pgettext_lazy("how a duel stands", "Won"),
    "lost": pgettext_lazy("how a duel stands", "Lost"),
    "drawn": pgettext_lazy("how a duel stands", "Drawn"),
    "declined": pgettext_lazy("how a duel stands", "Declined"),
    "expired": pgettext_lazy("how a duel stands", "Expired"),
    "withdrawn": pgettext_lazy("how a duel stands", "Called off"),
}
_LABELS_WHILE_OPEN = {
    "won": gettext_noop("Won; waiting for a person"),
    "lost": gettext_noop("Lost; waiting for a person"),
    "drawn": gettext_noop("Drawn; waiting for a person"),
}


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
            _("{rival} challenges you").format(rival=rival),
            _("One deal, and the faster win takes it."),
            _("You have 15 minutes from when you accept. It is not rated."),
        )
    if phase in (DuelPhase.COUNTDOWN, DuelPhase.RACING):
        return _introduction(own)
    if duel.kind == Kind.CHALLENGE and duel.unmatched:
        return Report(_("No duel"), _why_unanswered(own))
    if phase is DuelPhase.WAITING:
        return _while_waiting(own)
    if not (outcome := outcome_of(own)):
        return Report(pgettext("how a duel stands", "Voided"), _(_VOIDED))
    summary = word_for_page(own, outcome, is_reader=True)
    return Report(str(_HEADINGS[DuelOutcome(outcome)]), summary, _what_it_counts_for(own))


def report_on(duel: Duel) -> Report:
    """Reports on a closed duel to anyone who did not play in it."""
    first = duel.first
    if not first.rival.entrant:
        return Report(_("A challenge by {player}").format(player=first), _("It was not taken up."))
    outcome = outcome_of(first)
    summary = word_for_page(first, outcome, is_reader=False) if outcome else _(_VOIDED)
    return Report(_("{player} against {rival}").format(player=first, rival=first.rival), summary)


def label_for(own: Side) -> str:
    """Says in a few words how a duel stands, under the rival's name in a list."""
    duel, phase = own.duel, phase_of(own)
    if may_answer(own):
        # Translators: Under the name of the player who does so.
        return _("Challenges you")
    if phase in (DuelPhase.COUNTDOWN, DuelPhase.RACING):
        return _("You are playing")
    if phase is DuelPhase.WAITING:
        # Translators: "Them" is one rival.
        return _("Waiting for them")
    if outcome := outcome_of(own):
        if own.rating_change is not None:
            return f"{_LABELS[outcome]} {points(own.rating_change)}"
        return _(_LABELS_WHILE_OPEN[outcome]) if duel.open_until else str(_LABELS[outcome])
    if duel.kind == Kind.CHALLENGE and duel.unmatched:
        return str(_LABELS[duel.unmatched])
    return pgettext("how a duel stands", "Voided")


def _introduction(own: Side) -> Report:
    duel, rival = own.duel, own.rival
    if rival.is_bot:
        return Report(
            _("You race {rival}").format(rival=rival),
            _(_BOT_THEN_PERSON if duel.open_until else _BOT_ONLY),
        )
    if duel.kind == Kind.LIVE:
        return Report(_("You race {rival}, live").format(rival=rival), _("It is rated."))
    if own is duel.first:
        return Report(
            _("You challenge {rival}").format(rival=rival),
            _("You play now, and they have 7 days to answer."),
        )
    summary = _("It is rated.") if duel.is_rated else _("It is not rated.")
    return Report(_("You race a recording of {rival}").format(rival=rival), summary)


def _while_waiting(own: Side) -> Report:
    """Reports to a player whose attempt is over, while the rival's is not."""
    heading = _(_ENDS[Status(own.entrant.status)]) if own.entrant else ""
    if not own.rival.entrant:
        note = _("The result will be in your inbox.")
        return Report(
            heading, _("{rival} has yet to answer your challenge.").format(rival=own.rival), note
        )
    note = _("The result will be in your inbox within 15 minutes.")
    if own.duel.kind == Kind.LIVE or own is not own.duel.first:
        return Report(heading, _("{rival} has yet to finish.").format(rival=own.rival), note)
    return Report(heading, _("{rival} is racing your attempt now.").format(rival=own.rival), note)


def _why_unanswered(own: Side) -> str:
    is_challenger = own is own.duel.first
    if own.duel.unmatched == Unmatched.DECLINED:
        if is_challenger:
            return _("{rival} declined the challenge.").format(rival=own.rival)
        return _("You declined the challenge.")
    if own.duel.unmatched == Unmatched.EXPIRED:
        if is_challenger:
            return _("{rival} did not answer the challenge within 7 days.").format(rival=own.rival)
        return _("You did not answer the challenge within 7 days.")
    if own.rival.has_gone:
        return _("Your rival's account has been closed, so this challenge is no longer open.")
    return _("This challenge is no longer open.")


def _what_it_counts_for(own: Side) -> str:
    duel = own.duel
    if duel.open_until:
        return _("Your attempt now waits for a person, and that is rated.")
    if duel.unmatched == Unmatched.TOO_MANY:
        return ngettext(
            "It is not rated. You had {count} attempt waiting for a person already, so this one "
            "does not wait.",
            "It is not rated. You had {count} attempts waiting for a person already, so this one "
            "does not wait.",
            MOST_WAITING,
        ).format(count=MOST_WAITING)
    if own.rival.is_bot:
        return "" if duel.unmatched == Unmatched.GUEST else _(_WHY_NO_PERSON[duel.unmatched])
    if duel.kind == Kind.CHALLENGE:
        return _("A challenge is not rated.")
    return (
        "" if duel.is_rated else _("It is not rated, since an account was closed before it ended.")
    )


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
        title=_("FreeCell duel: {heading}").format(heading=report.heading),
        description=report.summary,
        picture=Picture(
            eyebrow=_("A duel"),
            heading=report.heading,
            figures=tuple(score_of(side.entrant, str(side)) for side in sides if side.entrant),
            cards=opening_of(duel.first.game) if duel.first.game else None,
        ),
    )
