"""Finding the par of a layout, the first time it is wanted."""

from contextlib import suppress
from typing import Any

from django.forms import model_to_dict

from accounts.visitors import Visitor
from core.refusals import RateLimited, Unavailable
from games.coach.asking import answer, asker_of
from games.engine.deals import numbered_deal
from games.engine.variants import STANDARD, Variant
from games.limits import SEARCHES
from games.models import Layout
from games.solver import pool
from games.solver.workers.turns import NOBODY, Asker


def find_par(layout: Layout, visitor: Visitor) -> None:
    """Solves a layout for a visitor, within their limits. If that fails, a later ask will."""
    if not layout.verdict:
        with suppress(RateLimited, Unavailable):
            SEARCHES.spend(visitor)
            solve(layout, asker_of(visitor))


def solve(layout: Layout, asker: Asker = NOBODY) -> None:
    """Gives a layout its par unless it has been solved, and stores that if the layout is stored."""
    if layout.verdict:
        return
    if layout.number:
        found = answer(lambda: pool.request_difficulty(layout.position, asker=asker))
        layout.difficulty = found or ""
    layout.note_solution(answer(lambda: pool.request_par(layout.position, asker=asker)))
    if layout.pk:
        Layout.objects.filter(pk=layout.pk).update(**_facts(layout))


def known_deal(number: int, variant: Variant = STANDARD) -> Layout:
    """Returns a numbered deal with whatever is known of it. It searches and stores nothing."""
    layout = Layout.objects.filter(number=number, variant=str(variant)).first()
    return layout or Layout.of(numbered_deal(number, variant), number=number)


def solved_deal(number: int, visitor: Visitor, variant: Variant = STANDARD) -> Layout:
    """Returns a numbered deal with its par. It gets a row only for someone who plays here."""
    layout = known_deal(number, variant)
    find_par(layout, visitor)
    if layout.verdict and not layout.pk and not visitor.is_new:
        layout.pk = Layout.objects.numbered(number, variant).pk
        Layout.objects.filter(pk=layout.pk).update(**_facts(layout))
    return layout


def _facts(layout: Layout) -> dict[str, Any]:
    """Returns the layout's fields that the solver fills."""
    return model_to_dict(layout, ["verdict", "par", "solution", "difficulty"])
