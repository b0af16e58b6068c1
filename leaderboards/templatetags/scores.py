"""How a rating reads, and an entry on a page of any leaderboard."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import ngettext

from games.templatetags.game_figures import exact_clock, signed, whole_clock
from leaderboards.models import Table
from leaderboards.ranking import Page
from leaderboards.ratings.labels import rating_label_of
from leaderboards.scopes import By, RankedScore, RankedWin

register = template.Library()

_STEPS = 3
register.filter("rating", rating_label_of)


@register.filter
def score(entry: RankedWin | RankedScore, page: Page[Any]) -> str:
    """Returns the figure that an entry is ranked by, in words."""
    if page.by in (By.TIME, Table.FASTEST):
        return _time(entry, page.entries)
    if isinstance(entry, RankedWin):
        return _moves(entry)
    match page.by:
        case Table.PAR:
            return signed(entry.value)
        case Table.STREAK:
            days = ngettext("{count} day", "{count} days", entry.value)
            return days.format(count=intcomma(entry.value))
        case "rating":
            return str(entry.value)
    return ngettext("{count} win", "{count} wins", entry.value).format(count=intcomma(entry.value))


@register.filter
def tie_break(entry: RankedWin | RankedScore, page: Page[Any]) -> str:
    """Returns a win's other figure, if another win on the page has the same score."""
    if not isinstance(entry, RankedWin):
        return ""
    others = [other for other in page.entries if other.rank != entry.rank]
    if page.by == By.TIME:
        is_tied = any(other.elapsed_ms == entry.elapsed_ms for other in others)
        return _moves(entry) if is_tied else ""
    tied = [other for other in others if other.moves == entry.moves]
    return _time(entry, tied) if tied else ""


@register.filter
def is_of_games(page: Page[Any]) -> bool:
    """Returns whether each score was made in one game, which can be replayed."""
    return page.by in (*By, Table.FASTEST, Table.PAR)


@register.filter
def podium(page: Page[Any]) -> list[tuple[int, str, str]]:
    """Returns the steps for `parts/podium.html`. Only the first page has any."""
    first = page.entries[:_STEPS] if page.number == 1 else []
    return [(entry.rank, entry.username, score(entry, page)) for entry in first]


def _time(entry: RankedWin | RankedScore, rivals: Iterable[RankedWin | RankedScore]) -> str:
    """Writes an entry's time in whole seconds, or exactly if a rival's would then look the same."""
    seconds = {_ms(rival) // 1000 for rival in rivals if rival.rank != entry.rank}
    ms = _ms(entry)
    return exact_clock(ms) if ms // 1000 in seconds else whole_clock(ms)


def _ms(entry: RankedWin | RankedScore) -> int:
    return entry.elapsed_ms if isinstance(entry, RankedWin) else entry.value


def _moves(win: RankedWin) -> str:
    return ngettext("{count} move", "{count} moves", win.moves).format(count=intcomma(win.moves))


@register.filter
def points(change: int) -> str:
    """Writes a change of rating with its sign."""
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "±0"
