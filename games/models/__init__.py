from games.models.command import Command, PackedLog
from games.models.contest import Contest, Entrant
from games.models.daily import Daily
from games.models.embargo import Embargo
from games.models.flag import Flag
from games.models.game import Game
from games.models.layout import Layout
from games.models.result import Result, Unranked
from games.models.retry import Retry
from games.models.review import Review
from games.models.terms import Terms

__all__ = [
    "Command",
    "Contest",
    "Daily",
    "Embargo",
    "Entrant",
    "Flag",
    "Game",
    "Layout",
    "PackedLog",
    "Result",
    "Retry",
    "Review",
    "Terms",
    "Unranked",
]
