"""The refusals of deals in order, and their wording."""

from core.refusals import NotAllowed, NotFound
from core.words import gettext_noop


class NoDealAfter(NotAllowed):
    wording = gettext_noop("Deal {last:,} is the last, so there is none to skip to.")


class NoSuchPartOfMap(NotFound):
    wording = gettext_noop(
        "The map has no such part. Its parts are like 1-100, 1-1000 and 1-32000."
    )
    way_on = gettext_noop("Your map")
