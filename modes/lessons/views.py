"""The list of lessons, and the page of one. Only their buttons start a game or a session."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from modes.lessons import attempts
from modes.lessons.course import LESSONS


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    done = attempts.done_by(Visitor.of(request))
    context = {"lessons": LESSONS.values(), "done": done, "lesson": attempts.first_not_in(done)}
    return render(request, "lessons/overview.html", context)


@require_safe
@never_cache
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    context = {
        "lesson": attempts.lesson_called(slug),
        "lessons": LESSONS.values(),
        "done": attempts.done_by(Visitor.of(request)),
    }
    return render(request, "lessons/lesson.html", context)
