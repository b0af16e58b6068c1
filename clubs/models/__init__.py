from clubs.models.club import Club, Invitation, Membership, Removal
from clubs.models.event import Event, EventPhase, RankedBy, Repeat, Round
from clubs.models.standings import Attempt, Entry, Place, Recount, Scoreboard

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
