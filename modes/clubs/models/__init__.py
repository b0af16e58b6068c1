from modes.clubs.models.club import Club, Invitation, Membership, Removal
from modes.clubs.models.event import Event, EventPhase, RankedBy, Repeat, Round
from modes.clubs.models.standings import Attempt, Entry, Place, Scoreboard

__all__ = [
    "Attempt",
    "Club",
    "Entry",
    "Event",
    "EventPhase",
    "Invitation",
    "Membership",
    "Place",
    "RankedBy",
    "Removal",
    "Repeat",
    "Round",
    "Scoreboard",
]
