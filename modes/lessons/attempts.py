"""Starting a lesson, judging its game, and what a learner has done."""

import datetime as dt

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.visitors import Visitor
from core.database import FromNow
from games.dealing.creating import Started, create_game
from games.limits import NEW_GAMES
from games.models import Game, Layout
from games.play.endings import goal_met
from games.play.loaded import MAX_COMMANDS, Play
from modes.lessons import drills, guiding
from modes.lessons.course import LESSONS
from modes.lessons.lesson import Drill, Lesson, Status, Verdict
from modes.lessons.mode import LESSON
from modes.lessons.models import Attempt
from modes.lessons.refusals import NoSuchLesson, NotALesson

CLOSED = gettext_lazy("This game cannot go on. Start the lesson again.")
_STILL_LEARNING_FOR = dt.timedelta(days=14)
_OPENED_LATELY = Game.objects.filter(
    kind=LESSON.kind, started_at__gt=FromNow(-_STILL_LEARNING_FOR)
).values_list("pk")


def lesson_called(slug: str) -> Lesson:
    if slug not in LESSONS:
        raise NoSuchLesson(slug=slug[:30]).leading_to(reverse("lessons:overview"))
    return LESSONS[slug]


def start(visitor: Visitor, slug: str) -> Started:
    """Resumes the learner's latest game of the lesson, unless it has its tick or cannot get it."""
    lesson = lesson_called(slug)
    attempts = _attempts_of(visitor).filter(slug=slug).select_related("game__layout")
    latest = attempts.order_by("game__started_at").last()
    if latest and not latest.done_at:
        play = Play.load(latest.game)
        if not _is_closed(lesson, play):
            return Started(latest.game, is_new=False, play=play)
    NEW_GAMES.spend(visitor)
    with transaction.atomic():
        layout = Layout.of(lesson.start)
        layout.save()
        game = create_game(visitor, LESSON, layout)
        Attempt.objects.create(game=game, slug=slug)
    return Started(game)


def attempt_in(game: Game) -> Attempt:
    if not hasattr(game, "lesson_attempt"):
        raise NotALesson
    return game.lesson_attempt


def verdict_on(attempt: Attempt, play: Play, visitor: Visitor) -> Verdict:
    """Judges a lesson's game, and gives the lesson its tick if that is due."""
    lesson = attempt.lesson
    if _is_closed(lesson, play):
        return Verdict(Status.CLOSED, CLOSED)
    if isinstance(lesson, Drill):
        verdict = drills.judge(lesson, play.history)
    else:
        verdict = guiding.guide(lesson, play.history, attempt, visitor)
    if verdict.status is Status.DONE and not attempt.done_at:
        with transaction.atomic():
            Attempt.objects.filter(pk=attempt.pk, done_at=None).update(done_at=timezone.now())
            goal_met.send(sender=Game, game=play.game)
    return verdict


def done_by(visitor: Visitor) -> set[str]:
    """Returns the slugs of the lessons that the visitor has done."""
    if visitor.is_new:
        return set()
    done = _attempts_of(visitor).exclude(done_at=None)
    return set(done.values_list("slug", flat=True).distinct())


def first_not_in(done: set[str]) -> Lesson | None:
    """Returns the first lesson of the course that is not done."""
    return next((lesson for lesson in LESSONS.values() if lesson.slug not in done), None)


def lesson_to_offer(visitor: Visitor) -> Lesson | None:
    """Returns the next lesson of a guest, or of a player who has opened one lately."""
    if visitor.user_id and not _OPENED_LATELY.filter(player=visitor.user_id)[:1]:
        return None
    return first_not_in(done_by(visitor))


def _attempts_of(visitor: Visitor) -> QuerySet[Attempt]:
    return Attempt.objects.filter(game__in=Game.objects.played_by(visitor).filter(kind=LESSON.kind))


def _is_closed(lesson: Lesson, play: Play) -> bool:
    """Returns whether the game can no longer meet its lesson's goal."""
    history = play.history
    if history.start != lesson.start:  # a later release has changed the lesson
        return True
    if not history.is_over and history.seq < MAX_COMMANDS:
        return False
    if isinstance(lesson, Drill):
        return drills.judge(lesson, history).status is not Status.DONE
    return not (history.finishable or history.position.is_won)
