"""Rate limits on what is costly: new games, the solver, a socket's messages and long logs."""

from accounts.visitors import Visitor
from core.limits import Allowance, Bucket
from core.words import gettext_noop
from games.models import Game
from games.models.game import LONG_LOG

NEW_GAMES = Allowance(gettext_noop("new games"), per_player=30, per_address=120)
SEARCHES = Allowance(gettext_noop("solver searches"), per_player=60, per_address=180)
VERDICTS = Allowance(gettext_noop("solver verdicts"), per_player=240, per_address=600)


class MessageBucket(Bucket):
    """The rate limit on one socket's messages, be they commands, resends or nonsense."""

    RATE = 50
    BURST = 300


class RefusalBucket(Bucket):
    """The limit on messages refused for coming too fast, past which the socket is closed."""

    RATE = 100
    BURST = 1000


# In commands of long logs. Two, so that looking at others' games locks nobody out of their own.
LOG_COMMANDS = Allowance(gettext_noop("long games"), per_player=200_000, per_address=400_000)
OWN_LOG_COMMANDS = Allowance(
    gettext_noop("reloads of a long game"), per_player=400_000, per_address=800_000
)


def spend_on_logs(visitor: Visitor, *games: Game) -> None:
    """Spends the visitor's allowance for reading the logs of those `games` that are long."""
    commands = sum(game.log_length for game in games if game.is_long)
    is_own = all(game.is_played_by(visitor) for game in games)
    spend_on_commands(visitor, commands, is_own=is_own)


def spend_on_commands(visitor: Visitor, commands: int, *, is_own: bool = False) -> None:
    """Spends the visitor's allowance for a long run of commands, or raises `RateLimited`."""
    if commands > LONG_LOG:
        (OWN_LOG_COMMANDS if is_own else LOG_COMMANDS).spend(visitor, commands)
