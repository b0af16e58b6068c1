"""Still pictures of a board."""

from games.engine.deals import numbered_deal
from games.engine.variants import EVERY_VARIANT
from games.templatetags.card_diagrams import piles_of


def test_the_free_cells_stand_apart_from_the_foundations():
    for variant in (variant for variant in EVERY_VARIANT if variant.cells):
        last_cell, first_home = piles_of(numbered_deal(1, variant))[variant.cells - 1 :][:2]
        assert first_home.emblem
        assert first_home.place - last_cell.place > 1.25, variant
