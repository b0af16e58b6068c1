"""A daily's win as a message to send: a few words, and a picture of how the game went.

The picture is a hill. Each column is a stretch of the game, and is as high as the number of cards
that were home by its end. It tells of no card, suit, column or move.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.cache import caches
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.preferences import Preferences
from accounts.visitors import Visitor
from core.refusals import Refusal
from games import limits
from games.engine.history import Action, Transition, begin, transitions
from games.models import Daily, Game
from games.play import log
from games.templatetags.game_figures import against_par, clock
from leaderboards.scopes import By

STRETCHES = 7
# The cards home that raise a column by one. Most go home in a rush at the end, so these are low.
_RISES = (4, 9, 18)
_HEIGHT = len(_RISES) + 1
_CACHE_SECONDS = 24 * 3600


class Square(StrEnum):
    SKY = "\N{WHITE LARGE SQUARE}"
    GROUND = "\N{LARGE GREEN SQUARE}"
    UNDO = "\N{LEFTWARDS ARROW WITH HOOK}\N{VARIATION SELECTOR-16}"
    HINT = "\N{ELECTRIC LIGHT BULB}"
    WIN = "\N{WHITE MEDIUM STAR}"


_MARKS = {Action.UNDO: Square.UNDO, Action.RESTART: Square.UNDO, Action.HINT: Square.HINT}

_RANKS = {
    # Translators: A place on the daily's leaderboard, in a message that a player sends to friends.
    By.TIME: gettext_lazy("#{rank} of {total} by time"),
    By.MOVES: gettext_lazy("#{rank} of {total} by moves"),
}

Picture = list[list[Square]]  # its rows, from the top


class Share(NamedTuple):
    """A message. As a string it is all that is sent, but for the link."""

    lines: list[str]
    picture: Picture

    def __str__(self) -> str:
        return "\n".join([*self.lines, *map("".join, self.picture)])


def share_of(
    visitor: Visitor,
    daily: Daily,
    attempt: Game,
    preferences: Preferences,
    ranks: Mapping[By, tuple[int, int]],
    streak: int,
) -> Share:
    """Returns the visitor's won attempt, without what they hide. `ranks` are with their totals."""
    is_shown = {
        By.TIME: not (attempt.is_relaxed or preferences.hide_clock),
        By.MOVES: not preferences.hide_scores,
    }
    boasts = [
        _RANKS[by].format(rank=intcomma(rank), total=intcomma(total))
        for by, (rank, total) in ranks.items()
        if is_shown[by]
    ]
    if attempt.result.is_perfect:
        boasts.insert(0, _("A perfect game"))
    if streak > 1 and not daily.is_closed:
        days = ngettext("{count} day in a row", "{count} days in a row", streak)
        boasts.append(days.format(count=intcomma(streak)))
    lines = [
        _("FreeCell daily, {date}").format(date=date_format(daily.date)),
        _sentence(daily, attempt, is_shown),
        " · ".join(boasts),
    ]
    return Share(list(filter(None, lines)), _picture_of(visitor, daily, attempt))


def _sentence(daily: Daily, attempt: Game, is_shown: Mapping[By, bool]) -> str:
    result = attempt.result
    time, moves = clock(result.elapsed_ms), result.moves
    if attempt.is_relaxed:
        return _("I won, at my own pace.")
    if result.assisted:
        return _("I won, with hints.")
    if not is_shown[By.MOVES]:
        return _("I won in {time}.").format(time=time) if is_shown[By.TIME] else _("I won.")
    if is_shown[By.TIME]:
        # Translators: {time} is such as 2:05.3, and {against_par} such as "3 over par".
        sentence = ngettext(
            "I won in {time} and {count} move, {against_par}.",
            "I won in {time} and {count} moves, {against_par}.",
            moves,
        )
    else:
        sentence = ngettext(
            "I won in {count} move, {against_par}.", "I won in {count} moves, {against_par}.", moves
        )
    return sentence.format(time=time, count=moves, against_par=against_par(moves, daily.par or 0))


def _picture_of(visitor: Visitor, daily: Daily, attempt: Game) -> Picture:
    """Returns the game's picture, or none if its log is more than the player may read just now."""
    cache, key = caches["local"], f"shared-picture:{attempt.pk}"  # a finished log never changes
    picture: Picture | None = cache.get(key)
    if picture is None:
        try:
            limits.spend_on_logs(visitor, attempt)
        except Refusal:
            return []
        entries = log.read_each([attempt])[attempt.pk]
        picture = draw(transitions(begin(daily.layout.position), entries))
        cache.set(key, picture, _CACHE_SECONDS)
    return picture


def draw(game: Iterable[Transition]) -> Picture:
    """Draws a won game, up to where it only remained to send the cards home."""
    steps = [
        (entry.command.action, after.position.cards_home)
        for before, entry, after in game
        if entry.command.action in _MARKS or (entry.played and not before.finishable)
    ]
    columns, home = [], 0
    for index in range(STRETCHES):
        stretch = steps[index * len(steps) // STRETCHES : (index + 1) * len(steps) // STRETCHES]
        home = stretch[-1][1] if stretch else home
        height = _HEIGHT if index == STRETCHES - 1 else 1 + bisect_right(_RISES, home)
        column = sorted({_MARKS[action] for action, _home in stretch if action in _MARKS})
        column += [Square.GROUND] * (height - len(column))
        columns.append(column + [Square.SKY] * (_HEIGHT - len(column)))
    columns[-1][-1] = Square.WIN
    return [[column[level] for column in columns] for level in reversed(range(_HEIGHT))]
