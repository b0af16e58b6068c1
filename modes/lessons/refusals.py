"""The refusals of lessons, and their wording."""

from core.refusals import NotAllowed, NotFound


class NoSuchLesson(NotFound):
    wording = "There is no lesson called {slug!r}."
    way_on = "See the lessons"


class NotALesson(NotAllowed):
    wording = "That game is not a lesson."
