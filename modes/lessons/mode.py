"""Lessons as a way to play. Only its learner sees a lesson's game, and it counts for nothing."""

from django.utils.translation import gettext_lazy as _

from games.models import Terms
from games.modes import Mode

LESSON = Mode(
    kind="lesson",
    label=_("Lesson"),
    terms=Terms(undo_allowed=True, exercise=True),
    title=lambda game: str(game.lesson_attempt.lesson.title),
    table="lessons/table.html",
    why_unranked=_("Lessons are not ranked."),
)
