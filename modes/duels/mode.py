"""Duels as a way to play: their terms, and their parts of a game's pages."""

from django.utils.translation import gettext_lazy

from accounts.visitors import Visitor
from games.models import Game, Terms
from games.modes import Mode
from modes.duels.refusals import DuelStillOpen


def _has_had_their_attempt(game: Game, visitor: Visitor) -> bool:
    theirs = Game.objects.played_by(visitor).filter(contest=True, embargo=game.embargo_id)
    return theirs.filter(result__isnull=False).exists()


DUEL = Mode(
    kind="duel",
    label=gettext_lazy("Duel"),
    # Not public until its duel closes, or a profile would tell a rival the time to beat.
    terms=Terms(unranked_reason="duel", counts_on_profile=True, undo_allowed=True),
    admits=_has_had_their_attempt,
    not_admitted=DuelStillOpen,
    screened=True,
    tells_of_voids=True,
    panel="duels/mode/panel.html",
    result_summary="duels/mode/result_summary.html",
    summary_is_picture=True,
    result="duels/mode/result.html",
    way_back="duels/mode/way_back.html",
    origin="duels/mode/origin.html",
    history="duels/mode/history.html",
    history_needs=("entrant__side__duel",),
    win_word="finished",  # only one of them wins
    why_unranked="",
    give_up_warning=gettext_lazy(
        "Your attempt still counts, with the cards that you have home now."
    ),
)
