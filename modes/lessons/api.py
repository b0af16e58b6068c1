from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema

from accounts.access.callers import ANYONE, SESSION_OR_TOKEN
from accounts.visitors import Visitor
from core.api import or_error
from games.access.sight import visible_game
from games.play.loaded import Play
from modes.lessons import attempts
from modes.lessons.course import LESSONS
from modes.lessons.lesson import Status

router = Router(tags=["lessons"])


class ListedLesson(Schema):
    slug: str
    title: str
    goal: str
    text: str
    done: bool


class Course(Schema):
    entries: list[ListedLesson]


class LessonVerdict(Schema):
    seq: int
    lesson: str
    status: Status
    says: str
    move: str | None
    undos: int


@router.get("/lessons", response=or_error({200: Course}), auth=ANYONE)
def course(request: HttpRequest) -> Course:
    """Lists the lessons in order. `done` is the caller's."""
    done = attempts.done_by(Visitor.of(request))
    entries = [
        ListedLesson(
            slug=slug,
            title=str(lesson.title),
            goal=str(lesson.goal),
            text=str(lesson.text),
            done=slug in done,
        )
        for slug, lesson in LESSONS.items()
    ]
    return Course(entries=entries)


@router.get(
    "/games/{game_id}/lesson", response=or_error({200: LessonVerdict}), auth=SESSION_OR_TOKEN
)
def lesson_verdict(request: HttpRequest, game_id: str) -> LessonVerdict:
    """Judges a lesson's game. The first answer of `done` gives the lesson its tick."""
    visitor = Visitor.of(request)
    game = visible_game(visitor, game_id)
    attempt, play = attempts.attempt_in(game), Play.load(game)
    verdict = attempts.verdict_on(attempt, play, visitor)
    told: dict[str, Any] = verdict._asdict() | {"says": str(verdict.says)}
    return LessonVerdict(seq=play.history.seq, lesson=attempt.slug, **told)
