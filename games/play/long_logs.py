"""Limits on work that grows with a log. It is counted by the command."""

from accounts.visitors import Visitor
from core.limits import Allowance
from games.models import Game
from games.models.game import LONG_LOG

# Both count commands. Looking at other games must not lock anyone out of the one they are playing.
COMMANDS = Allowance("long games", per_player=200_000, per_address=400_000)
OWN_COMMANDS = Allowance("reloads of a long game", per_player=400_000, per_address=800_000)


def before_reading(visitor: Visitor, *games: Game) -> None:
    commands = sum(game.log_length for game in games if game.is_long)
    is_own = all(game.is_played_by(visitor) for game in games)
    before_working_through(visitor, commands, is_own=is_own)


def before_working_through(visitor: Visitor, commands: int, *, is_own: bool = False) -> None:
    """Spends the visitor's allowance, or raises `RateLimited` if they have had their share."""
    if commands > LONG_LOG:
        (OWN_COMMANDS if is_own else COMMANDS).spend(visitor, commands)
