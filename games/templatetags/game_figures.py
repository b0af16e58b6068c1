"""Template filters that write a game's figures, and find its mode."""

from django import template
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.coach.aims import aim_of
from games.engine.moves import parse_move
from games.models import Layout, Retry
from games.modes import mode_of

register = template.Library()

register.filter("mode", mode_of)

_HOUR_MS = 3_600_000


def whole_clock(ms: int) -> str:
    """Writes a time in whole seconds: 2:05, or 1:02:05."""
    minutes, seconds = divmod(int(ms) // 1000, 60)
    if minutes < 60:
        return f"{minutes}:{seconds:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


@register.filter
def clock(ms: int) -> str:
    """Writes a time to be read by itself: 2:05.3, or 1:02:05 from an hour on."""
    if ms >= _HOUR_MS:
        return whole_clock(ms)
    return f"{whole_clock(ms)}{_decimal_sign()}{int(ms) // 100 % 10}"


@register.filter
def exact_clock(ms: int) -> str:
    """Writes a time as exactly as it is ranked, so that two that look equal are equal."""
    return f"{whole_clock(ms)}{_decimal_sign()}{ms % 1000:03}"


def _decimal_sign() -> str:
    return str(get_format("DECIMAL_SEPARATOR"))


@register.filter
def par_in_words(layout: Layout) -> str:
    """Writes a par with what is proved of it: "77, proved", "77 or 78", "75 to 78" or "78"."""
    par, at_least = layout.par, layout.par_at_least
    if par is None or at_least is None:
        return str(par or "")
    if layout.par_proved:
        # Translators: A par, such as 77, that no win can be shorter than.
        return _("{par}, proved").format(par=par)
    if par - at_least == 1:
        # Translators: A par that is not proved: "77 or 78".
        return _("{at_least} or {par}").format(at_least=at_least, par=par)
    # Translators: A par that is not proved: "75 to 78".
    return _("{at_least} to {par}").format(at_least=at_least, par=par)


@register.filter
def against_par(moves: int, par: int) -> str:
    """Writes a phrase that can follow a number of moves and a comma."""
    count = abs(moves - par)
    if moves > par:
        # Translators: This and the next two follow a comma: "80 moves, 3 over par".
        return ngettext("{count} over par", "{count} over par", count).format(count=count)
    if moves < par:
        return ngettext("{count} under par", "{count} under par", count).format(count=count)
    return _("level with par")


@register.filter
def signed(number: float, level: str = "") -> str:
    """Writes moves against par as golfers do: +2, or for none "Par" or `level`."""
    if not round(number, 1):
        # Translators: A score of exactly par, in a column with +2 and -1.
        return level or pgettext("score", "Par")
    return f"{round(number, 1):+g}".replace("-", "\N{MINUS SIGN}").replace(".", _decimal_sign())


@register.filter
def move_played(retry: Retry) -> str:
    """Words the move that a retry asks the player to better: "the 7 of hearts to a free cell"."""
    return str(aim_of(retry.game.layout.position, parse_move(retry.played)))
