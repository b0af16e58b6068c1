"""Template filters that write a game's figures, and find its mode."""

from django import template

from games.coach.aims import aim_of
from games.engine.moves import parse_move
from games.models import Layout, Retry
from games.modes import mode_of

register = template.Library()

register.filter("mode", mode_of)


@register.filter
def clock(ms: int) -> str:
    """Writes a time to be read by itself: 2:05.3, or 1:02:05 from an hour on."""
    minutes, tenths = divmod(int(ms) // 100, 600)
    if minutes < 60:
        return f"{minutes}:{tenths // 10:02}.{tenths % 10}"
    return f"{minutes // 60}:{minutes % 60:02}:{tenths // 10:02}"


@register.filter
def exact_clock(ms: int) -> str:
    """Writes a time as exactly as it is ranked, so that two that look equal are equal."""
    return f"{clock(ms).partition('.')[0]}.{ms % 1000:03}"


@register.filter
def par_in_words(layout: Layout) -> str:
    """Writes a par with what is proved of it: "77, proved", "77 or 78", "75 to 78" or "78"."""
    par, at_least = layout.par, layout.par_at_least
    if par is None or at_least is None:
        return str(par or "")
    if layout.par_proved:
        return f"{par}, proved"
    return f"{at_least} or {par}" if par - at_least == 1 else f"{at_least} to {par}"


@register.filter
def against_par(moves: int, par: int) -> str:
    if moves == par:
        return "level with par"
    return f"{abs(moves - par)} {'over' if moves > par else 'under'} par"


@register.filter
def signed(number: float) -> str:
    """Writes moves against par as golfers do: +2, or Par."""
    return f"{round(number, 1):+g}".replace("-", "\N{MINUS SIGN}") if round(number, 1) else "Par"


@register.filter
def move_played(retry: Retry) -> str:
    """Words the move that a retry asks the player to better: "the 7 of hearts to a free cell"."""
    return str(aim_of(retry.game.layout.position, parse_move(retry.played)))
