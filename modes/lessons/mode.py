"""Lessons as a way to play. Only its learner sees a lesson's game, and it counts for nothing."""

from games.models import Game, Terms
from games.modes import Mode


def _title(game: Game) -> str:
    return game.lesson_attempt.lesson.title


LESSON = Mode(
    kind="lesson",
    label="Lesson",
    terms=Terms(undo_allowed=True, exercise=True),
    title=_title,
    table="lessons/table.html",
    why_unranked="Lessons are not ranked.",
)
