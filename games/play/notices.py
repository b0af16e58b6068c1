"""The notices about any game: a recording beaten, a win proved perfect, a void and a restore."""

import datetime as dt
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import inbox
from accounts.models import Notice, User
from games.models import Game, Layout, Result
from games.modes import mode_of
from games.play.endings import Change, Ending
from games.play.figures import PERFECT

_DECISIONS: dict[str, str] = {
    Change.VOIDED: gettext_noop("Staff voided a result of yours: {title}."),
    Change.RESTORED: gettext_noop("Staff restored a result of yours: {title}."),
}


def tell_the_beaten(ending: Ending, **kwargs: Any) -> None:
    """Tells a player that their ghost was beaten, once for each racer. All guests count as one."""
    game, result, change = ending
    is_fair_win = result.is_won and not result.assisted and change is Change.ENDED
    if not (game.ghost_id and game.public and is_fair_win) or game.is_by_token:
        return
    recorded = Result.objects.filter(game=game.ghost_id).first()
    if not recorded or recorded.player_id in (None, result.player_id):
        return
    if recorded.is_won and recorded.elapsed_ms <= result.elapsed_ms:
        return
    # Locked, so that the account cannot be deleted between this and the commit.
    owners = User.objects.select_for_update(no_key=True).filter(pk=recorded.player_id)
    for owner_id in owners.values_list("pk", flat=True):
        inbox.tell(
            owner_id,
            "beaten",
            {**title_values(game), "by_guest": not result.player_id},
            about=f"{game.ghost_id}:{result.player_id or ''}",
            sender_id=result.player_id,
            path=reverse("games:replay", args=[game.pk]),
        )


def tell_the_perfect(layout: Layout, **kwargs: Any) -> None:
    """Tells those whose earlier win a deal's proof has made perfect, once each."""
    for game in Game.objects.filter(PERFECT, layout=layout):
        if game.player_id and not game.is_by_token:
            path = reverse("analysis:board", query={"game": game.pk})
            inbox.tell(
                game.player_id, "perfect", title_values(game), about=str(layout.pk), path=path
            )


def tell_the_player(ending: Ending, **kwargs: Any) -> None:
    """Tells a player that staff voided or restored their result, unless its mode does that."""
    game, result, change = ending
    if change is Change.ENDED or not result.player_id or mode_of(game).tells_of_voids:
        return
    path = (result.is_of_daily_attempt and game.leaderboard_url) or game.get_absolute_url()
    tell_of_decision(result.player_id, change, title_values(game), about=game.pk, path=path)


def tell_of_decision(
    player_id: int,
    change: Change,
    values: inbox.Values,
    *,
    about: str,
    path: str,
    sender_id: int | None = None,
) -> None:
    """Tells of a void or a restore, in place of an earlier one that is no longer so."""
    inbox.withdraw(player_id, kind__in=list(_DECISIONS), subject=about)
    inbox.tell(
        player_id, change, values, about=about, sender_id=sender_id, path=path, despite_block=True
    )


def title_values(game: Game) -> inbox.Values:
    """Returns what a game's title is made of. A notice can outlast the game."""
    return {
        "daily": game.daily_id and game.daily_id.isoformat(),
        "deal": game.layout.number,
        "variant": game.layout.variant,
        "game_kind": game.kind,
        "imported": game.imported,
    }


def title_in(notice: Notice) -> str:
    """Returns the title of the game whose `title_values` a notice has."""
    values = notice.values
    return Game(
        daily_id=values["daily"] and dt.date.fromisoformat(values["daily"]),
        layout=Layout(number=values["deal"], variant=values["variant"]),
        kind=values["game_kind"],
        imported=values["imported"],
    ).title


def _word_beaten(notice: Notice) -> str:
    if notice.values["by_guest"]:
        return notice.fill(_("A guest beat your recording: {title}."), title=title_in(notice))
    return notice.fill(_("{sender} beat your recording: {title}."), title=title_in(notice))


def _word_perfect(notice: Notice) -> str:
    return notice.fill(
        _("Your win is proved to be a perfect game: {title}."), title=title_in(notice)
    )


def _word_decision(notice: Notice) -> str:
    return notice.fill(_(_DECISIONS[notice.kind]), title=title_in(notice))


inbox.declare(
    {"beaten": _word_beaten, "perfect": _word_perfect, **dict.fromkeys(_DECISIONS, _word_decision)}
)
