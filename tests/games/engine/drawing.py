"""Positions for tests: drawn by hand, or reached by seeded play."""

from hypothesis import strategies as st

from games.engine.cards import CARD_BY_CODE, SUITS
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.position import Position
from games.engine.rules import legal_moves, play, play_line
from tests.reference import solution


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
    """Part of a win, then some wandering: random play alone seldom empties a column."""
    deal = draw(st.integers(1, 1000))
    line = parse_line(" ".join(solution(deal)))
    position = play_line(numbered_deal(deal), line[: draw(st.integers(0, len(line) - 1))])
    for choice in draw(st.lists(st.integers(0, 99), max_size=10)):
        if moves := legal_moves(position):
            position = play(position, moves[choice % len(moves)])
    return position
