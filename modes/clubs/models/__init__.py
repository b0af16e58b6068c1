from modes.clubs.models.club import Club, Invitation, Membership, Removal
from modes.clubs.models.event import Event, EventPhase, RankedBy, Repeat, Round
from modes.clubs.models.standings import Attempt, Entry, Place, Recount, Scoreboard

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
    "Recount",
    "Removal",
    "Repeat",
    "Round",
    "Scoreboard",
]
