"""Win streaks as a way to play: their terms, and their parts of a game's pages."""

from django.utils.translation import gettext_lazy as _

from games.models import Terms
from games.modes import Mode
from modes.streaks.refusals import StreakGameInPlay

STREAK = Mode(
    kind="streak",
    label=_("Win streak"),
    terms=Terms(ranked=True, contest=True, public=True, counts_on_profile=True, pause_allowed=True),
    spoiler=StreakGameInPlay,
    panel="win_streaks/mode/panel.html",
    result_summary="win_streaks/mode/result_summary.html",
    result="win_streaks/mode/result.html",
    result_more="win_streaks/mode/result_more.html",
    origin="win_streaks/mode/origin.html",
    history="win_streaks/mode/history.html",
    give_up_warning=_("Your streak goes back to 0. If you only want a break, the game will wait."),
)
