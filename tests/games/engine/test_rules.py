from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given

from games.engine.boards import format_board, parse_board
from games.engine.cards import DECK, Card
from games.engine.deals import numbered_deal
from games.engine.errors import IllegalMove, MalformedMove, RunTooLong
from games.engine.moves import Move, parse_line, parse_move
from games.engine.piles import CELL_NAMES, COLUMN_NAMES
from games.engine.rules import legal_moves, max_run, moving_cards, play, play_line
from tests.games.engine.drawing import board, positions
from tests.reference import solutions

KING_TO_ACE = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]
ANY_PILE = COLUMN_NAMES + CELL_NAMES


def piles_of(position):
    return position.variant.column_names + position.variant.cell_names


def test_a_thousand_published_solutions_win():
    assert len(solutions()) == 1000
    for deal, line in solutions().items():
        assert play_line(numbered_deal(deal), parse_line(line)).is_won, deal


def room_for_a_run(length, cells, columns, *, onto_card):
    """A run in column 1, its destination in column 2, and so many empty cells and other columns."""
    run = KING_TO_ACE[-length:]
    target = KING_TO_ACE[-length - 1] if onto_card else ""
    fillers = ["2C", "3C", "4C", "5C", "6C", "7C"][columns:]
    held = ["2D", "3D", "4D", "5D"][cells:]
    position = board(" ".join(run), target, *fillers, cells=" ".join(held))
    return position, Move("1", "2", 1 if onto_card else length)


@pytest.mark.parametrize("onto_card", [True, False])
def test_the_run_limit_is_exact_for_every_count_of_cells_and_columns(onto_card):
    longest = 12 if onto_card else 13
    for cells, columns in product(range(5), range(7)):
        limit = (cells + 1) * 2**columns
        position, move = room_for_a_run(min(limit, longest), cells, columns, onto_card=onto_card)
        assert play(position, move).pile("1") == ()
        if onto_card:
            assert max_run(position) == min(limit, 13)
        if limit < longest:
            with pytest.raises(RunTooLong, match=f"has {limit + 1} cards.*can move {limit}\\."):
                play(*room_for_a_run(limit + 1, cells, columns, onto_card=onto_card))


def test_a_run_that_is_too_long_is_refused_with_the_numbers():
    with pytest.raises(RunTooLong) as refusal:
        play(*room_for_a_run(5, cells=1, columns=1, onto_card=True))
    assert str(refusal.value) == (
        "That run has 5 cards. With 1 free cell and 1 empty column you can move 4."
    )


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("12", "7 of hearts does not fit on the 8 of diamonds"),
        ("1h", "cannot go home before the Ace of hearts"),
        ("1a", "Free cell a is taken"),
        ("b1", "no card in free cell b"),
        ("11", "already in column 1"),
        ("14v2", "no run of 2 cards"),
        ("3bv2", "Only one card"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(board("KC 7H", "8D", "5S 4H", cells="QS"), parse_move(move))


@pytest.mark.parametrize("text", ["", "h1", "i1", "1i", "12v", "12v0", "12ve", "1A", "12\n"])
def test_text_that_is_no_move_is_malformed(text):
    with pytest.raises(MalformedMove):
        parse_move(text)


def test_a_bare_move_to_an_empty_column_takes_one_card():
    assert play(board("5S 4H"), parse_move("12")) == board("5S", "4H")


@given(positions())
def test_there_are_always_52_distinct_cards(position):
    home = [
        Card(rank, suit)
        for suit, top in enumerate(position.foundations)
        for rank in range(1, top + 1)
    ]
    in_play = [card for name in piles_of(position) for card in position.pile(name)]
    assert sorted(home + in_play) == sorted(DECK)
    assert parse_board(format_board(position)) == position


@given(positions())
def test_the_listed_moves_reach_each_position_that_any_move_reaches_once(position):
    reached = set()
    for move in product(ANY_PILE, ANY_PILE + "h", range(1, 14)):
        with suppress(IllegalMove):
            reached.add(play(position, Move(*move)).shape())
    listed = [play(position, move).shape() for move in legal_moves(position)]
    assert set(listed) == reached - {position.shape()}
    assert len(listed) == len(set(listed))


def card_by_card(count, source, target, cells, columns):
    if count <= len(cells) + 1:
        parked = cells[: count - 1]
        back = [Move(cell, target) for cell in reversed(parked)]
        return [*(Move(source, cell) for cell in parked), Move(source, target), *back]
    spare, *others = columns
    half = count // 2
    return [
        *card_by_card(half, source, spare, cells, others),
        *card_by_card(count - half, source, target, cells, others),
        *card_by_card(half, spare, target, cells, others),
    ]


@given(positions())
def test_every_legal_run_can_be_moved_card_by_card(position):
    for move in legal_moves(position):
        empty = [name for name in piles_of(position) if not position.pile(name)]
        cells = [name for name in empty if name in CELL_NAMES]
        columns = [name for name in empty if name in COLUMN_NAMES and name != move.target]
        count, slow = len(moving_cards(position, move)), position
        for single in card_by_card(count, move.source, move.target, cells, columns):
            assert len(moving_cards(slow, single)) == 1
            slow = play(slow, single)
        assert slow == play(position, move)
