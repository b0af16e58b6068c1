from games.models.contest import Contest, Contestant, Entrant, Participant
from games.models.daily import Daily
from games.models.embargo import Embargo
from games.models.game import Command, Game, PackedLog
from games.models.layout import Layout, StockedDeal
from games.models.result import Flag, Result
from games.models.review import Retry, Review
from games.models.terms import Terms, Unranked

__all__ = [
    "Command",
    "Contest",
    "Contestant",
    "Daily",
    "Embargo",
    "Entrant",
    "Flag",
    "Game",
    "Layout",
    "PackedLog",
    "Participant",
    "Result",
    "Retry",
    "Review",
    "StockedDeal",
    "Terms",
    "Unranked",
]
