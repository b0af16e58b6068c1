import pytest
from hypothesis import given

from games.engine.boards import format_board, write_game
from games.engine.deal_numbers import number_of
from games.engine.deals import numbered_deal
from games.engine.errors import IllegalMove, NoSuchVariant, UnreadableText
from games.engine.importing import read_game
from games.engine.moves import format_line, parse_move
from games.engine.rules import play, play_line
from games.engine.variants import EVERY_VARIANT, STANDARD, Variant, parse_variant
from tests.games.engine.drawing import positions
from tests.reference import solution, variant_win, variant_wins

WIDE, NARROW, TIGHT = map(parse_variant, ["10x1", "7x4", "8x2"])


def in_rows(position):
    columns = position.columns
    rows = (
        [column[depth] for column in columns if len(column) > depth]
        for depth in range(len(columns[0]))
    )
    return "\n".join(" ".join(map(str, row)) for row in rows)


def in_columns(position, mark=""):
    return "\n".join(mark + " ".join(map(str, column)) for column in position.columns)


def test_there_are_forty_and_each_is_read_as_it_is_written():
    assert len(EVERY_VARIANT) == 40
    assert tuple(parse_variant(str(variant)) for variant in EVERY_VARIANT) == EVERY_VARIANT


@pytest.mark.parametrize("text", ["", "8", "5x4", "11x1", "8x8", "8x-1", "8x4x", "x", "8x\u0664"])
def test_any_other_is_refused_with_the_ranges(text):
    with pytest.raises(NoSuchVariant, match=r"6 to 10.*0 to 7"):
        parse_variant(text)


def test_a_number_is_the_same_shuffle_in_every_variant():
    dealt = in_rows(numbered_deal(617)).split()
    for variant in EVERY_VARIANT:
        position = numbered_deal(617, variant)
        assert (position.variant, in_rows(position).split()) == (variant, dealt)
    assert number_of(numbered_deal(617, NARROW)) == 617


def test_fc_solves_wins_replay():
    assert len(variant_wins()) == 38
    assert all(play_line(start, line).is_won for start, line in variant_wins().values())


@pytest.mark.parametrize(
    ("variant", "move", "cause"),
    [
        (TIGHT, "1c", "no free cell c. This game has 8 columns and 2 free cells"),
        (NARROW, "8a", "no column 8. This game has 7 columns"),
        (STANDARD, "10", "no column 10"),
        (WIDE, "g1", "no free cell g. This game has 10 columns and 1 free cell\\."),
    ],
)
def test_a_pile_that_the_variant_lacks_is_named(variant, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        play(numbered_deal(1, variant), parse_move(move))
    for dialect in ("explicit", "catalogue"):
        with pytest.raises(UnreadableText, match=f"Move 2 .*{cause}"):
            read_game(f"#1\nVariant: {variant}\n1a {move}", dialect)


def test_an_export_imports_to_the_same_game():
    for variant, (start, line) in variant_wins().items():
        for deal in (variant_win(str(variant))[0], None):
            text = write_game(deal, start, line[:40])
            game = read_game(text)
            assert (game.deal, game.start, game.line) == (deal, start, line[:40])
            assert ("Variant:" in text) == (variant != STANDARD)


@given(positions())
def test_any_position_imports_to_itself(position):
    assert read_game(write_game(None, position, ())).start == position


@pytest.mark.parametrize("form", [in_rows, in_columns, format_board])
def test_a_deal_is_read_in_any_form_and_only_in_its_own_variant(form):
    for variant in EVERY_VARIANT:
        text = form(position := numbered_deal(9, variant))
        assert read_game(f"Variant: {variant}\n{text}").start == position
        for columns in set(range(6, 11)) - {variant.columns}:
            with pytest.raises(
                UnreadableText, match=f"has {columns} columns, not {variant.columns}"
            ):
                read_game(text, variant=Variant(columns, 7))


@pytest.mark.parametrize("form", [in_rows, in_columns, lambda position: in_columns(position, ": ")])
def test_without_a_line_another_width_is_refused_with_the_line_to_add(form):
    with pytest.raises(UnreadableText, match=r"8 columns, not 7.*Variant: "):
        read_game(form(numbered_deal(1, NARROW)))


@pytest.mark.parametrize(
    "text",
    [
        "Variant: 8x2\n#617",
        "#617\r\nvariant = 8 X 2.",
        'Variant:,"8\N{MULTIPLICATION SIGN}2"\n617',
        "Deal 617 (8x2): winnable in 90 moves",
        "#617 Variant: 8x2",
        "#617 8 x 2",
        "#617 (2 free cells)",
        "#617 NumFcs:2 NumCols=8",
        "#617 Attempt: 1 NumFcs=2 (FCPro)",
        "Variant: 8x2\n#617 NumFcs=2",
    ],
)
def test_the_ways_to_name_one(text):
    assert read_game(text).start == numbered_deal(617, TIGHT)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#1\nVariant: 12x4", "Line 2: '12x4' is not a variant"),
        ("Variant: two cells\n#1", "Line 1: 'two cells' is not a variant"),
        ("#1 8x10", "'8x10' is not a variant"),
        ("#1 NumFcs=-1", "'8x-1' is not a variant"),
        ("Variant: 8x2\n#1 NumCols=6", "says NumCols=6"),
        ("#1\n1e", "no free cell e.*Variant: "),
        ("#1 NumFcs=9", "'8x9' is not a variant"),
        ("Variant: 8x2\n#1\nVariant: 8x3", "Line 3 says 8x3, but .* 8x2"),
        ("Variant: 8x2\n#1 NumFcs=3", "Line 2 says NumFcs=3, but .* 8x2"),
        (f"Variant: 8x2\n{format_board(numbered_deal(1))}", "only 2 free cells in 8x2"),
    ],
)
def test_a_variant_that_is_wrong_or_contradicted_is_refused(text, cause):
    with pytest.raises(UnreadableText, match=cause):
        read_game(text)


@pytest.mark.parametrize(
    "heading", ["Variant: FreeCell\n#90", "90", "Be good 90\nScreen: 1920x1080"]
)
def test_the_piles_of_other_variants_do_not_change_how_a_standard_game_reads(heading):
    game = read_game(f"{heading}\n{' '.join(solution(90)[:9])}", "explicit")
    assert (game.deal, len(game.line)) == (90, 9)


def test_the_tenth_column_may_be_written_as_10():
    deal, moves = variant_win("10x1")
    written = [move[:2].replace("0", "10") + move[2:] for move in moves]
    assert {"10h"} < {move for move in written if "10" in move}
    game = read_game(f"#{deal}\n{' '.join(written)}", variant=WIDE)
    assert format_line(game.line).split() == moves
