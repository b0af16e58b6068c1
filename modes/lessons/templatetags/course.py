"""A lesson's place in the course, and what its table's script is told."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from modes.lessons.course import LESSONS
from modes.lessons.lesson import Drill, Lesson

register = template.Library()


@register.filter
def place_in_course(lesson: Lesson) -> str:
    return _("Lesson {number} of {total}").format_map(_place(lesson))


@register.filter
def done_in_course(lesson: Lesson) -> str:
    return _("Lesson {number} of {total} done").format_map(_place(lesson))


def _place(lesson: Lesson) -> dict[str, int]:
    return {"number": list(LESSONS).index(lesson.slug) + 1, "total": len(LESSONS)}


@register.filter
def following(lesson: Lesson) -> Lesson | None:
    later = list(LESSONS.values())[list(LESSONS).index(lesson.slug) + 1 :]
    return later[0] if later else None


@register.filter
def for_script(lesson: Lesson) -> dict[str, Any]:
    wanted = lesson.wanted if isinstance(lesson, Drill) else ()
    return {
        "is_guided": not isinstance(lesson, Drill),
        "wanted": [str(card) for card in wanted],
        "refused": dict(lesson.refused),
        "advised_moves": lesson.advised_moves if isinstance(lesson, Drill) else None,
    }
