"""Telling a player that staff have voided a result of theirs, or restored it."""

from typing import Any

from accounts import inbox
from games.modes import mode_of
from games.play.endings import Change, Ending

_WORDINGS = {
    Change.VOIDED: "Staff voided a result of yours: {title}.",
    Change.RESTORED: "Staff restored a result of yours: {title}.",
}


def tell_the_player(ending: Ending, **kwargs: Any) -> None:
    game, result, change = ending
    if change is Change.ENDED or not result.player_id or mode_of(game).tells_of_voids:
        return
    wording = _WORDINGS[change].format(title=game.title)
    path = (result.is_of_daily_attempt and game.leaderboard_url) or game.get_absolute_url()
    tell_of_decision(result.player_id, change, wording, about=game.pk, path=path)


def tell_of_decision(
    player_id: int,
    change: Change,
    wording: str,
    *,
    about: str,
    path: str,
    sender_id: int | None = None,
) -> None:
    """Tells of a void or a restore, in place of an earlier one that is no longer so."""
    inbox.withdraw(player_id, kind__in=list(_WORDINGS), subject=about)
    inbox.tell(
        player_id, change, wording, about=about, sender_id=sender_id, path=path, despite_block=True
    )
