"""The notices of duels, and their wording. `players` are the ids whose accounts still exist."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts import inbox
from accounts.models import Notice, Topic
from accounts.notifications.notices import pass_on
from games.engine.history import Status
from games.play.endings import Change, Ending
from games.play.notices import tell_of_decision
from leaderboards.templatetags.scores import points
from modes.duels.models import Duel, Kind, Side, Unmatched
from modes.duels.outcomes import margin_of, word_for_inbox

Score = tuple[str, int | None]  # a side's outcome, and what that did to its rating

# The kind of notice that whoever played first gets of the outcome. Any other is "duel".
_KINDS_FOR_FIRST: dict[str, str] = {Kind.RECORDING: "raced", Kind.CHALLENGE: "answered"}

_ENDED = {
    # Translators: They played the same deal against a recording of the reader's game.
    "raced": gettext_noop("{sender} raced your attempt."),
    "answered": gettext_noop("{sender} took up your challenge."),
    "duel": gettext_noop("Your duel with {sender} is over."),
}
_NO_ANSWER = {
    Unmatched.DECLINED: gettext_noop("{sender} declined your challenge."),
    Unmatched.EXPIRED: gettext_noop("{sender} did not answer your challenge in time."),
}
_DUEL_JUDGED: dict[str, str] = {
    Change.VOIDED: gettext_noop("Staff voided your duel with {sender}."),
    Change.RESTORED: gettext_noop("Staff restored your duel with {sender}."),
}
_ATTEMPT_JUDGED: dict[str, str] = {
    Change.VOIDED: gettext_noop("Staff voided your attempt in a duel."),
    Change.RESTORED: gettext_noop("Staff restored your attempt in a duel."),
}


def tell_of_challenge(first: Side, rival_id: int) -> None:
    path = first.duel.get_absolute_url()
    inbox.tell(rival_id, "challenge", about=first.pk, sender_id=first.player_id, path=path)


def withdraw_challenge(first: Side, rival_id: int) -> None:
    inbox.withdraw(rival_id, kind="challenge", subject=first.pk)


def tell_of_no_answer(duel: Duel, players: Collection[int]) -> None:
    """Tells a challenger that their challenge was declined, or ran out."""
    if duel.kind == Kind.CHALLENGE and duel.unmatched in _NO_ANSWER:
        _tell(duel.first, players, "unanswered", {"why": duel.unmatched})


def tell_of_outcome(duel: Duel, players: Collection[int], last_game_id: str) -> None:
    """Tells how a duel ended, but not to a player who just ended it and so sees the result."""
    for side in duel.people:
        own, theirs = side.entrant, side.rival.entrant
        if not (own and theirs) or (own.game_id == last_game_id and own.status != Status.EXPIRED):
            continue
        kind = _KINDS_FOR_FIRST.get(duel.kind, "duel") if side is duel.first else "duel"
        values = {
            "outcome": side.outcome,
            "margin": margin_of(side)._asdict(),
            "rating_change": side.rating_change,
        }
        _tell(side, players, kind, values)


def tell_of_void(
    duel: Duel, players: Collection[int], ending: Ending, before: Sequence[Score]
) -> None:
    """Tells whoever's outcome a void or a restore has changed, and the game's own player anyway."""
    for side, (outcome, rating_change) in zip(duel.people, before, strict=True):
        if not side.player_id or side.player_id not in players:
            continue
        is_changed = side.outcome != outcome
        if not is_changed and side.player_id != ending.result.player_id:
            continue
        values = {"worded_by": "duel", "outcome_changed": is_changed}
        if is_changed and side.rating_change != rating_change:
            values["rating_change"] = (side.rating_change or 0) - (rating_change or 0)
        tell_of_decision(
            side.player_id,
            ending.change,
            values,
            about=duel.pk,
            path=duel.get_absolute_url(),
            sender_id=_sender_for(side, players) if is_changed else None,
        )


def mark_seen(side: Side) -> None:
    """Marks the notices about a duel as read, for a player who has opened it."""
    if side.player_id:
        inbox.mark_read(side.player_id, subject=side.duel_id)


def _tell(side: Side, players: Collection[int], kind: str, values: inbox.Values) -> None:
    if side.player_id and side.player_id in players:
        inbox.tell(
            side.player_id,
            kind,
            values,
            about=side.duel_id,
            sender_id=_sender_for(side, players),
            path=side.duel.get_absolute_url(),
            # A rating never moves unexplained.
            despite_block=side.rating_change is not None,
        )


def _sender_for(side: Side, players: Collection[int]) -> int | None:
    return side.rival.player_id if side.rival.player_id in players else None


def _word_outcome(notice: Notice) -> str:
    sentences = [notice.fill(_(_ENDED[notice.kind]))]
    if outcome := notice.values["outcome"]:
        sentences.append(word_for_inbox(outcome, notice.values["margin"]))
    return _with_rating(notice, *sentences)


def _word_decision(notice: Notice) -> str:
    sentences = _DUEL_JUDGED if notice.values["outcome_changed"] else _ATTEMPT_JUDGED
    return _with_rating(notice, notice.fill(_(sentences[notice.kind])))


def _with_rating(notice: Notice, *sentences: str) -> str:
    """Puts sentences one after another, and then the change of rating if there was one."""
    change = notice.values.get("rating_change")
    if change is not None:
        # Translators: {change} has a sign, as in "+12".
        sentences += (notice.fill(_("Your rating: {change}."), change=points(change)),)
    return " ".join(sentences)


inbox.declare(
    {
        "challenge": gettext_lazy("{sender} challenged you to a duel."),
        "unanswered": lambda notice: notice.fill(_(_NO_ANSWER[notice.values["why"]])),
        **dict.fromkeys(_ENDED, _word_outcome),
    }
)
inbox.declare(dict.fromkeys(_DUEL_JUDGED, _word_decision), mode="duel")
pass_on(Topic.CHALLENGES, "challenge", "answered", "unanswered")
