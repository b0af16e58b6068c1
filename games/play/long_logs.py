"""Rate limits on work that grows with a game's log, counted in commands."""

from accounts.visitors import Visitor
from core.limits import Allowance
from games.models import Game
from games.models.game import LONG_LOG

# Counted apart, so that looking at other games cannot lock a player out of their own.
COMMANDS = Allowance("long games", per_player=200_000, per_address=400_000)
OWN_COMMANDS = Allowance("reloads of a long game", per_player=400_000, per_address=800_000)


def before_reading(visitor: Visitor, *games: Game) -> None:
    """Spends the visitor's allowance for reading the logs of those `games` that are long."""
    commands = sum(game.log_length for game in games if game.is_long)
    is_own = all(game.is_played_by(visitor) for game in games)
    before_working_through(visitor, commands, is_own=is_own)


def before_working_through(visitor: Visitor, commands: int, *, is_own: bool = False) -> None:
    """Spends the visitor's allowance for a long run of commands, or raises `RateLimited`."""
    if commands > LONG_LOG:
        (OWN_COMMANDS if is_own else COMMANDS).spend(visitor, commands)
