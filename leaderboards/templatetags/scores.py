"""How a rating reads, and an entry of any leaderboard, given what it is ranked `by`."""

from typing import Any

from django import template
from django.template.defaultfilters import pluralize

from games.templatetags.game_figures import exact_clock, signed
from leaderboards.models import Table
from leaderboards.ranking import Page
from leaderboards.ratings.badges import badge_of
from leaderboards.scopes import By, RankedScore, RankedWin

register = template.Library()

_STEPS = 3
register.filter("rating", badge_of)


@register.filter
def score(entry: RankedWin | RankedScore, by: str) -> str:
    """Returns the figure that an entry is ranked by, in words."""
    if isinstance(entry, RankedWin):
        return exact_clock(entry.elapsed_ms) if by == By.TIME else _counted(entry.moves, "move")
    match by:
        case Table.FASTEST:
            return exact_clock(entry.value)
        case Table.PAR:
            return signed(entry.value)
        case Table.WINS:
            return _counted(entry.value, "win")
        case Table.STREAK:
            return _counted(entry.value, "day")
    return str(entry.value)


@register.filter
def second_score(entry: RankedWin | RankedScore, by: str) -> str:
    """Returns the smaller figure that stands beside the score, if there is one."""
    if isinstance(entry, RankedWin):
        return score(entry, By.MOVES if by == By.TIME else By.TIME)
    return _counted(entry.rating.games, "duel") if by == "rating" else ""


@register.filter
def is_of_games(page: Page[Any]) -> bool:
    """Returns whether each score was made in one game, which can be replayed."""
    return page.by in (*By, Table.FASTEST, Table.PAR)


@register.filter
def podium(page: Page[Any]) -> list[tuple[int, str, str]]:
    """Returns the steps for `parts/podium.html`. Only the first page has any."""
    first = page.entries[:_STEPS] if page.number == 1 else []
    return [(entry.rank, entry.username, score(entry, page.by)) for entry in first]


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{pluralize(count)}"


@register.filter
def points(change: int) -> str:
    """Writes a change of rating with its sign."""
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "±0"
