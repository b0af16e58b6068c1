"""Neither page starts a game or a session. Their buttons do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from core.views import same_for_strangers
from modes.lessons import attempts
from modes.lessons.course import LESSONS
from modes.lessons.progress import first_not_in


@require_safe
@never_cache
@same_for_strangers
def overview(request: HttpRequest) -> HttpResponse:
    done = attempts.done_by(Visitor.of(request))
    context = {
        "lessons": LESSONS.values(),
        "done": done,
        "next": first_not_in(done),
    }
    return render(request, "lessons/overview.html", context)


@require_safe
@never_cache
@same_for_strangers
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    context = {
        "lesson": attempts.lesson_called(slug),
        "lessons": LESSONS.values(),
        "done": attempts.done_by(Visitor.of(request)),
    }
    return render(request, "lessons/lesson.html", context)
