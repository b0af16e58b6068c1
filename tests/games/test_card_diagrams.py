"""Still pictures of a board."""

import re

from games.engine.deals import numbered_deal
from games.engine.variants import EVERY_VARIANT
from games.templatetags.card_diagrams import piles_of, piles_picture


def test_the_free_cells_stand_apart_from_the_foundations():
    for variant in (variant for variant in EVERY_VARIANT if variant.cells):
        last_cell, first_home = piles_of(numbered_deal(1, variant))[variant.cells - 1 :][:2]
        assert first_home.emblem
        assert first_home.place - last_cell.place > 1.25, variant


def test_a_picture_of_a_few_piles_draws_an_empty_one_as_a_place():
    picture = piles_picture("9S 8H, , AH", "Three piles")
    assert re.findall(r'#rank-(.)|class="place"', picture) == ["9", "8", "", "A"]
