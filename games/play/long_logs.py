"""Work that grows with a log: it is counted by the command, and kept out of the way of pages."""

from accounts.visitors import Visitor
from core.limits import Allowance
from core.serving.visits import LONG_WORK, change_lane
from games.models import Game
from games.models.game import LONG_LOG

COMMANDS = Allowance("commands of long games", per_player=200_000, per_address=400_000)


def before_reading(visitor: Visitor, *games: Game) -> None:
    before_working_through(visitor, sum(game.log_length for game in games if game.is_long))


def before_working_through(visitor: Visitor, commands: int) -> None:
    """Raises a `Refusal` if the visitor has had their share, or too many others are waiting."""
    if commands > LONG_LOG:
        COMMANDS.spend(visitor, commands)
        change_lane(LONG_WORK)
