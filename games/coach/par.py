"""Finding the par of a layout, the first time it is wanted."""

from contextlib import suppress

from django.forms import model_to_dict

from accounts.visitors import Visitor
from core.refusals import RateLimited, Unavailable
from games.access.limits import SEARCHES
from games.coach.asking import answer, asker_of
from games.engine.deals import numbered_deal
from games.engine.variants import STANDARD, Variant
from games.models import Layout
from games.solver import pool


def find_par(layout: Layout, visitor: Visitor) -> None:
    """Solves a layout the first time its par is wanted. If that fails, a later ask will."""
    if layout.verdict:
        return
    with suppress(RateLimited, Unavailable):
        SEARCHES.spend(visitor)
        asker = asker_of(visitor)
        if number := layout.number:
            found = answer(lambda: pool.request_difficulty(layout.position, asker=asker))
            layout.difficulty = found or ""
        layout.note_solution(answer(lambda: pool.request_par(layout.position, asker=asker)))
        if number and not layout.pk:
            layout.pk = Layout.objects.numbered(number, layout.position.variant).pk
        facts = model_to_dict(layout, ["verdict", "par", "solution", "difficulty"])
        Layout.objects.filter(pk=layout.pk).update(**facts)


def solved_deal(number: int, visitor: Visitor, variant: Variant = STANDARD) -> Layout:
    """A numbered deal with its par. It is stored only if a search was spent on it."""
    layout = Layout.objects.filter(number=number, variant=str(variant)).first()
    layout = layout or Layout.of(numbered_deal(number, variant), number=number)
    find_par(layout, visitor)
    return layout
