"""Positions for tests: drawn by hand, or reached by seeded play."""

from hypothesis import strategies as st

from games.engine.cards import CARD_BY_CODE, SUITS
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.position import Position
from games.engine.rules import legal_moves, play, play_line
from games.engine.variants import EVERY_VARIANT, STANDARD
from tests.reference import solution, variant_wins


def board(*columns, cells="", home=""):
    """Columns are written buried card first. Cards that do not matter may be left out."""
    piles = [tuple(CARD_BY_CODE[code] for code in column.split()) for column in columns]
    held = [CARD_BY_CODE.get(code) for code in cells.split()]
    tops = {code[1]: CARD_BY_CODE[code].rank for code in home.split()}
    return Position(
        tuple(piles + [()] * (8 - len(piles))),
        tuple(held + [None] * (4 - len(held))),
        tuple(tops.get(suit, 0) for suit in SUITS),
    )


@st.composite
def positions(draw):
    """In any variant: part of a win, since random play seldom empties a column, then wandering."""
    variant = draw(st.sampled_from(EVERY_VARIANT) | st.just(STANDARD))
    deal = draw(st.integers(1, 1000))
    start, line = variant_wins().get(variant, (numbered_deal(deal, variant), ()))
    if variant == STANDARD:
        start, line = numbered_deal(deal), parse_line(" ".join(solution(deal)))
    position = play_line(start, line[: draw(st.integers(0, max(len(line) - 1, 0)))])
    for choice in draw(st.lists(st.integers(0, 99), max_size=10)):
        if moves := legal_moves(position):
            position = play(position, moves[choice % len(moves)])
    return position
