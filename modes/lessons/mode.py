"""Lessons as a way to play. Only its learner sees a lesson's game, and it counts for nothing."""

from games.models import Terms
from games.modes import Mode

LESSON = Mode(
    kind="lesson",
    label="Lesson",
    terms=Terms(undo_allowed=True, exercise=True),
    title=lambda game: game.lesson_attempt.lesson.title,
    table="lessons/table.html",
    why_unranked="Lessons are not ranked.",
)
