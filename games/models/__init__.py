from games.models.command import Command
from games.models.daily import Daily
from games.models.embargo import Embargo
from games.models.flag import Flag
from games.models.game import Game, Kind
from games.models.layout import Layout
from games.models.result import Result, Unranked
from games.models.review import Review

__all__ = [
    "Command",
    "Daily",
    "Embargo",
    "Flag",
    "Game",
    "Kind",
    "Layout",
    "Result",
    "Review",
    "Unranked",
]
