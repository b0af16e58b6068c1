"""What a duel puts in its players' inboxes. `players` are those whose accounts still exist."""

from collections.abc import Collection, Sequence

from accounts import inbox
from games.engine.history import Status
from games.moderation.notices import tell_of_decision
from games.play.endings import Change, Ending
from leaderboards.templatetags.ratings import points
from modes.duels.models import Duel, DuelOutcome, Kind, Side, Unmatched
from modes.duels.outcomes import margin_between

Score = tuple[str, int | None]  # a side's outcome, and what that did to its rating

_HOW_IT_CAME = {
    Kind.RECORDING: ("raced", "{sender} raced your attempt."),
    Kind.CHALLENGE: ("answered", "{sender} took up your challenge."),
}
_IS_OVER = ("duel", "Your duel with {sender} is over.")
_OUTCOMES = {
    DuelOutcome.WON: "You won",
    DuelOutcome.LOST: "They won",
    DuelOutcome.DRAWN: "You drew",
}
_NO_ANSWER = {
    Unmatched.DECLINED: "{sender} declined your challenge.",
    Unmatched.EXPIRED: "{sender} did not answer your challenge in time.",
}
_DUEL_JUDGED = {
    Change.VOIDED: "Staff voided your duel with {sender}.",
    Change.RESTORED: "Staff restored your duel with {sender}.",
}
_ATTEMPT_JUDGED = {
    Change.VOIDED: "Staff voided your attempt in a duel.",
    Change.RESTORED: "Staff restored your attempt in a duel.",
}


def tell_of_challenge(first: Side, rival_id: int) -> None:
    wording, path = "{sender} challenged you to a duel.", first.duel.get_absolute_url()
    inbox.tell(rival_id, "challenge", wording, about=first.pk, sender_id=first.player_id, path=path)


def withdraw_challenge(first: Side, rival_id: int) -> None:
    inbox.withdraw(rival_id, kind="challenge", subject=first.pk)


def tell_of_no_answer(duel: Duel, players: Collection[int]) -> None:
    if duel.kind == Kind.CHALLENGE and duel.unmatched in _NO_ANSWER:
        _tell(duel.first, players, "unanswered", _NO_ANSWER[Unmatched(duel.unmatched)])


def tell_of_outcome(duel: Duel, players: Collection[int], last_game_id: str) -> None:
    """Not to the player who has just ended it, and is looking at the result."""
    for side in duel.people:
        own, theirs = side.entrant, side.rival.entrant
        if not (own and theirs) or (own.game_id == last_game_id and own.status != Status.EXPIRED):
            continue
        kind, wording = (
            _HOW_IT_CAME.get(Kind(duel.kind), _IS_OVER) if side is duel.first else _IS_OVER
        )
        if side.outcome:
            wording += f" {_OUTCOMES[DuelOutcome(side.outcome)]} {margin_between(own, theirs)}."
        if side.rating_change is not None:
            wording += f" Your rating: {points(side.rating_change)}."
        _tell(side, players, kind, wording)


def tell_of_void(
    duel: Duel, players: Collection[int], ending: Ending, before: Sequence[Score]
) -> None:
    """Tells whoever's outcome a void or a restore has changed, and the game's own player anyway."""
    for side, (outcome, rating_change) in zip(duel.people, before, strict=True):
        if not side.player_id or side.player_id not in players:
            continue
        sender_id = None
        if side.outcome != outcome:
            wording, sender_id = _DUEL_JUDGED[ending.change], _sender_for(side, players)
            if side.rating_change != rating_change:
                moved = (side.rating_change or 0) - (rating_change or 0)
                wording += f" Your rating: {points(moved)}."
        elif side.player_id == ending.result.player_id:
            wording = _ATTEMPT_JUDGED[ending.change]
        else:
            continue
        path = duel.get_absolute_url()
        tell_of_decision(
            side.player_id, ending.change, wording, about=duel.pk, path=path, sender_id=sender_id
        )


def mark_seen(side: Side) -> None:
    if side.player_id:
        inbox.mark_read(side.player_id, subject=side.duel_id)


def _tell(side: Side, players: Collection[int], kind: str, wording: str) -> None:
    if side.player_id and side.player_id in players:
        inbox.tell(
            side.player_id,
            kind,
            wording,
            about=side.duel_id,
            sender_id=_sender_for(side, players),
            path=side.duel.get_absolute_url(),
            # A rating never moves unexplained.
            despite_block=side.rating_change is not None,
        )


def _sender_for(side: Side, players: Collection[int]) -> int | None:
    return side.rival.player_id if side.rival.player_id in players else None
