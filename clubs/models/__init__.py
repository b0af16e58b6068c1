from clubs.models.club import Club, Invitation, Membership, Removal
from clubs.models.event import By, Event, Phase, Repeat, Round
from clubs.models.standings import Attempt, Entry, Place, Recount, Scoreboard

__all__ = [
    "Attempt",
    "By",
    "Club",
    "Entry",
    "Event",
    "Invitation",
    "Membership",
    "Phase",
    "Place",
    "Recount",
    "Removal",
    "Repeat",
    "Round",
    "Scoreboard",
]
