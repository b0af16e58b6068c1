"""The refusals of deals in order, and their wording."""

from core.refusals import NotAllowed, NotFound


class NoDealAfter(NotAllowed):
    wording = "Deal {last:,} is the last, so there is none to skip to."


class NoSuchPartOfMap(NotFound):
    wording = "The map has no such part. Its parts are like 1-100, 1-1000 and 1-32000."
    way_on = "Your map"
