"""However a board is laid out, it is read as itself or refused. It is never another position."""

import random
from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.errors import UnreadableText
from games.engine.importing import read_game
from games.engine.moves import parse_line
from games.engine.rules import play_line
from tests.games.engine.drawing import positions
from tests.reference import solution

SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def as_character(card):
    return chr(0x1F0D0 - 16 * card.suit + card.rank + (card.rank > 11))


def with_courts(letters):
    return lambda card: str(card).translate(SYMBOLS).translate(str.maketrans("JQK", letters))


SPELLINGS = {
    "letters": str,
    "tens": lambda card: str(card).replace("T", "10"),
    "symbols": lambda card: str(card).translate(SYMBOLS).replace("T", "10"),
    "suit first": lambda card: str(card)[::-1].replace("T", "10").lower(),
    "characters": as_character,
    "German": with_courts("BDK"),
    "French": with_courts("VDR"),
    "French, suit first": lambda card: with_courts("VDR")(card)[::-1].lower(),
}


def columns(label="", between=" ", *, skip_empty=False):
    def write(piles):
        lines = (
            label.format(n=index + 1, i=index) + between.join(pile)
            for index, pile in enumerate(piles)
            if pile or not skip_empty
        )
        return "\n".join(lines)

    return write


def rows(between, pad=str.ljust, width=3, *, blank="", header=False, label="", closed_up=False):
    def write(piles):
        table = [list(row) for row in zip_longest(*piles, fillvalue=blank)]
        table = [[str(number + 1) for number in range(len(piles))]] * header + table
        lines = [between.join(pad(word, width) for word in row).rstrip() for row in table]
        lines = [label.format(n=number) + line for number, line in enumerate(lines, 1)]
        return "\n".join(" ".join(line.split()) if closed_up else line for line in lines)

    return write


# These say which they are, and leave nothing to count by eye.
ALWAYS_READ = {
    "colons": columns(": "),
    "labels": columns("Column {n}: "),
    "labels from 0": columns("Stack {i}:\t", ", "),
    "labels with no number": columns("cascade: "),
    "labels on their own lines": columns("Column {n}\n"),
    "short labels": columns("C{n}: "),
    "labels with no colon": columns("Col {n} "),
    "header": rows(" ", header=True),
    "header and wide rows": rows("    ", str.rjust, header=True),
    "header and tabs": rows("\t", width=0, header=True),
    "header and commas": rows(",", width=0, header=True),
    "header and dashes": rows(" ", width=0, blank="--", header=True),
    "labelled rows": rows(" ", width=0, blank="-", label="Row {n}: "),
}
MAY_BE_REFUSED = {
    "bare columns": columns(),
    "wide columns": columns(between="  "),
    "tabbed columns": columns(between="\t"),
    "numbered columns": columns("{n}. "),
    "numbered columns, the empty ones left out": columns("{n}: ", skip_empty=True),
    "columns numbered in brackets": columns("[{n}] "),
    "rows": rows(" "),
    "rows to the right": rows(" ", str.rjust),
    "narrow rows": rows(" ", width=2),
    "rows that a 10 pushes along": rows("  ", width=2),
    "wide rows": rows("    "),
    "numbered rows": rows(" ", label="{n:2}. "),
    "tabs": rows("\t", width=0),
    "two tabs": rows("\t\t", width=0),
    "commas": rows(",", width=0),
    "commas and spaces": rows(", ", width=0),
    "bars": rows(" | ", label="| "),
    "dashes": rows(" ", width=0, blank="--"),
    "dots": rows(" ", width=0, blank="."),
    "closed up": rows(" ", closed_up=True),
    "closed up with commas": lambda piles: rows(" ", closed_up=True)(piles).replace(" ", ", "),
    "closed up below a header": rows(" ", closed_up=True, header=True),
}
LAYOUTS = ALWAYS_READ | MAY_BE_REFUSED


def written(position, layout, spell=str, indent=""):
    elsewhere = format_board(position).splitlines()[:2]
    piles = [list(map(spell, column)) for column in position.columns]
    lines = [f"Variant: {position.variant}", *elsewhere, *LAYOUTS[layout](piles).split("\n")]
    return "\n".join(indent + line for line in lines)


def after(deal, moves):
    return play_line(numbered_deal(deal), parse_line(" ".join(solution(deal)[:moves])))


def could_be_a_deal(position):
    """With its gaps closed up, such a board has the very text of another opening."""
    heights = sorted(map(len, position.columns))
    return sum(heights) == 52 and heights[-1] - heights[0] <= 1


@settings(max_examples=80)
@given(
    positions().filter(lambda position: any(position.columns)),
    st.sampled_from(sorted(SPELLINGS)),
    st.sampled_from(["", " ", "    "]),
)
def test_no_layout_gives_another_position(position, spelling, indent):
    for layout in LAYOUTS:
        if layout.startswith("closed up") and could_be_a_deal(position):
            continue
        text = written(position, layout, SPELLINGS[spelling], indent)
        try:
            assert read_game(text).start == position, text
        except UnreadableText:
            assert layout in MAY_BE_REFUSED, text


@pytest.mark.parametrize("layout", [name for name in MAY_BE_REFUSED if "closed" not in name])
def test_most_positions_are_read_with_no_label_or_header(layout):
    chance, read = random.Random(1), 0
    for deal in range(1, 21):
        position = after(deal, chance.randrange(12))
        with suppress(UnreadableText):
            read += read_game(written(position, layout)).start == position
    assert read >= 17


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_an_opening_is_read_in_every_layout(spelling):
    opening = numbered_deal(617)
    piles = [list(map(SPELLINGS[spelling], column)) for column in opening.columns]
    for layout, write in LAYOUTS.items():
        game = read_game(f"Game #617\n{write(piles)}")
        assert (game.deal, game.start) == (617, opening), layout


LATE = "Foundations: C-J D-J H-J S-J\nKC QH KD\nKS QD\nKH QC\nQS"


def test_lines_that_could_be_either_are_refused_and_the_advice_settles_it():
    with pytest.raises(UnreadableText, match=r"columns or its rows.*colon.*1 to 8.*--"):
        read_game(LATE)
    home, *lines = LATE.splitlines()
    as_columns = "\n".join([home, *(f": {line}" for line in lines)])
    assert str(read_game(as_columns).start.columns[0]) == "(<KC>, <QH>, <KD>)"
    filled = (" ".join((line.split() + ["--"] * 8)[:8]) for line in lines)
    as_rows = "\n".join([home, "1 2 3 4 5 6 7 8", *filled])
    assert str(read_game(as_rows).start.columns[0]) == "(<KC>, <KS>, <KH>, <QS>)"


def piles_of(position):
    return [list(map(str, column)) for column in position.columns]


TWO_IN_CELLS = play_line(numbered_deal(617), parse_line("8a 7b"))
ITS_ROWS, ITS_COLUMNS = rows(" ")(piles_of(TWO_IN_CELLS)), columns()(piles_of(TWO_IN_CELLS))
WITH_A_LONG_COLUMN = rows(" ")(piles_of(play_line(numbered_deal(617), parse_line("83"))))
OPENING = piles_of(numbered_deal(617))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"QH JH\n{ITS_ROWS}", "Line 1 may hold the free cells"),
        (f"{ITS_ROWS}\nQH JH", "columns or its rows"),
        (f"QH JH\n{ITS_COLUMNS}", "Line 1 may hold the free cells"),
        (f"{ITS_COLUMNS}\nQH JH", "Line 9 may hold the free cells"),
        (f"FC: QH JH\n{ITS_ROWS.replace('  ', ' ')}", "Line 7: it is not clear which columns"),
        ("FC: QH JH\n" + ITS_ROWS.replace("JD  KS", "JD    KS"), "Line 8: it is not clear"),
        (rows(" ", label="1{n}  ")(OPENING), "columns or its rows"),
        (rows(" ", label="{n}. ")(OPENING).replace("7. ", "8. "), "columns or its rows"),
        (WITH_A_LONG_COLUMN.replace("\n        QH", "\nQH"), "Line 8: it is not clear"),
        (columns("Column 1: ")(OPENING), "Line 2: number the columns from 1 to 8"),
        ("Home: JC JD JH JS\nKC\n\nKS QD KD\nKH QC QS QH", "Line 3 has no cards.*lone colon"),
        (columns()(OPENING).replace("\n", " "), "on one line.*rows of 8"),
        (columns()(OPENING).replace("JD", "h♦"), "Line 1: 'h♦' is not a card.*J, Q and K"),
        (columns()(OPENING).replace("JD", "BD"), "Line 1: 'BD' is not a card"),
        (columns()(OPENING).replace("QH", "DH"), "'DH' is not a card"),
        ("D♥ first\n#617", "Line 1: 'D♥' could be cards or moves"),
    ],
    ids=range(16),
)
def test_a_board_in_doubt_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnreadableText, match=cause):
        read_game(text)


def test_german_and_french_letters_are_read_in_cells_and_foundations():
    english = "Foundations: C-J D-Q H-J S-K\nFreecells: QC KD\n: KC QH\n: KH" + "\n:" * 6
    mixed = "Foundations: ♣-B ♦-D V♥ ♠R\nFreecells: D♣ R♦\n: KC ♥D\n: KH" + "\n:" * 6
    assert read_game(mixed).start == read_game(english).start


def test_playing_cards_need_no_spaces_between_them():
    piles = [list(map(as_character, column)) for column in numbered_deal(617).columns]
    assert piles[0][:2] == ["🃇", "🃊"]
    assert read_game(columns(between="")(piles)).start == numbered_deal(617)


@pytest.mark.parametrize("courts", ["JQK", "BDK", "VDR"])
def test_a_suits_symbol_may_stand_apart_from_its_rank(courts):
    piles = [[" ".join(with_courts(courts)(code)) for code in pile] for pile in OPENING]
    assert read_game(rows("  ")(piles)).start == numbered_deal(617)


@pytest.mark.parametrize(
    "text",
    [
        columns("> ")(OPENING),
        columns("• ", ", ")(OPENING).replace("\n", ".\n"),
        f"Free cells: none\nAces: H-0\n{columns()(OPENING)}",
    ],
    ids=range(3),
)
def test_a_board_may_be_quoted_or_written_as_a_list(text):
    assert read_game(text).start == numbered_deal(617)
