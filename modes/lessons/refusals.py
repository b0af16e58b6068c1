"""The refusals of lessons, and their wording."""

from core.refusals import NotAllowed, NotFound
from core.words import gettext_noop


class NoSuchLesson(NotFound):
    wording = gettext_noop("There is no lesson called {slug!r}.")
    way_on = gettext_noop("See the lessons")


class NotALesson(NotAllowed):
    wording = gettext_noop("That game is not a lesson.")
