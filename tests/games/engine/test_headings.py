"""The deal's number is found wherever a heading has it, and is never guessed from a move."""

import pytest

from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.errors import NoSuchDeal, UnreadableText
from games.engine.importing import read_game
from games.engine.moves import format_line
from tests.reference import solution

HEADINGS = [
    "{}",
    "#{}",
    "Game #{}",
    "#{} Attempt: 1 NumFcs=4 (FCPro)",
    "My game {}",
    "Solution for game #{}",
    "Solution for {}:",
    "{} by the solver",
    "{} solved in 82 moves",
    "Won in 82 moves: deal {}",
    "Game {}, 82 moves",
    "Game {} in 82",
    "Game {} by DH",
    "Game {} (2nd try, 3:21)",
    "Attempt #2 at #{}",
    "Solution 2 for deal no. {}",
    "FreeCell 2024, game {}",
    "Microsoft FreeCell - Game number: {}",
    "FreeCell {} on 2024-05-01",
    "1 May 2024: {}",
    "{}, solved on 25 December",
    "Game {} May",
    "Mary {}",
    "FreeCell Pro 6.5 - {}",
    "Game - {}",
    "game-{}",
    "Spiel {} von Zoë",
    "Партия №{}",
    '[Deal "{}"]',
    "deal={}",
    "MS{}",
    "== Game {} ==",
    "Exported on 12/25/2026\nGame {}\nby Ann\nDate: 25 December\n82 moves\nSolution:",
    "My top 10\n#{}",
]


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("deal", [617, 7, 83])
def test_the_number_is_found_above_two_moves_and_above_a_win(heading, deal):
    for moves in ("1a 2b", " ".join(solution(deal))):
        game = read_game(f"{heading.format(deal)}\n{moves}", "explicit")
        assert (game.deal, format_line(game.line)) == (deal, moves)


@pytest.mark.parametrize(
    ("text", "deal", "moves"),
    [
        ("617", 617, ""),
        ("My game 617", 617, ""),
        ("Game 11,982", 11982, ""),
        ("Game 11.982", 11982, ""),
        ("617 83 1a", 617, "83 1a"),
        ("617,83,1a", 617, "83 1a"),
        ("#617: 83", 617, "83"),
        ("My game 617 83 1a", 617, "83 1a"),
        ("Solution for 617: 83 1a", 617, "83 1a"),
        ("Game 617 by Ann: 83 53", 617, "83 53"),
        ("Game 617\n83\n1a\n2b", 617, "83 1a 2b"),
        ("Game 617\n1. 83\n2. 1a", 617, "83 1a"),
        ("Game 617\nMoves: 83 1a", 617, "83 1a"),
        ("12\n1a", 12, "1a"),
        ("617\n83", 617, "83"),
        ("#617 (4a 2b)", 617, "4a 2b"),
        ("#617 4a 2b 46.", 617, "4a 2b 46"),
        ("#617\n4a 2b 46.\n4c.", 617, "4a 2b 46 4c"),
        ("#617\n1. 4a 2b 3. 46.", 617, "4a 2b 46"),
        ("#617\n1. 4a 2b\n11. 46. 12. 42 21.", 617, "4a 2b 46 42 21"),
        ("#617\n1. 4a 2b 46. 4c", 617, "4a 2b 46 4c"),
        ("617 moves: 83", 617, "83"),
        ("- 617", 617, ""),
        ("#617 Att.:1 Level 3, won in 3m 10s\n83", 617, "83"),
        ("PySolFC game #32000", 32000, ""),
        ("PySolFC game ms123456", 123456, ""),
        ("Solution for game #617\n#617\n83", 617, "83"),
        ("My best game #3\n#617\n83", 617, "83"),
    ],
)
def test_moves_may_be_beside_the_number_or_one_to_a_line(text, deal, moves):
    game = read_game(text, "explicit")
    assert (game.deal, game.start) == (deal, numbered_deal(deal))
    assert format_line(game.line) == moves


@pytest.mark.parametrize("between", [" ", "\n"])
def test_a_number_that_looks_like_a_move_is_the_deal_if_the_moves_win_it(between):
    assert read_game(between.join(["83", *solution(83)])).deal == 83


def test_of_two_numbers_the_one_whose_deal_is_won_is_taken():
    assert read_game(f"Game 2 of 5: deal #617\n{' '.join(solution(617))}").deal == 617


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("83 1a", "deal is missing: line 1"),
        ("1a 83 2b", "deal is missing: line 1"),
        ("1a", "deal is missing: line 1"),
        ("My game\n83 1a", "deal is missing: line 2"),
        ("Won in 82 moves on 2024-05-01\n83 1a", "deal is missing: line 2"),
        ("Solved on 25 December\n3a 2b", "deal is missing: line 2"),
        ("Dec 25\n3a 2b", "deal is missing: line 2"),
        ("Windows 7 FreeCell\n3a 2b", "deal is missing: line 2"),
        ("My notes, 2024\n3a 2a", "is illegal.* read as #2024"),
        ("Solution: 83 1a", "deal is missing"),
        ("1. 83 2. 1a", "deal is missing"),
        ("1) 1a\n2) 2b", "deal is missing"),
        (" ".join(solution(617)), "deal is missing"),
        ("83\n1a\n2b", "83 could be the deal or the first move"),
        ("Game 2 of 5: deal #617\n1a", "could be 2 or 617"),
        ("Solution #3\n617\n1a", "could be 3 or 617"),
        ("617 by Ann\n83\n1a", "could be 617 or 83"),
        ("Game 11 982\n1a", "could be 11 or 11982"),
        ("Game 617 83 5x", "'5x' is not a move"),
        ("Game 617 83 53 oops", "'oops' is not a move"),
        ("Game 617\n9z\n83", "'9z' is not a move"),
        ("Game 617\nfirst 83\n1a", "'first' is not a move"),
        ("hello", "no deal or board"),
        ("#mygame Att.:1 NumFcs=4 (FCS Solution)\n1a 2b", "deal is missing: line 2"),
        ("#mygame Go:1\n1a 2b", "deal is missing: line 2"),
        ("Level: 3\n1a 2b", "deal is missing: line 2"),
        ("PySolFC game #123456", "PySol's games above 32000.*123456.*board"),
        ("PySol 08120358164839201744", "PySol's games above 32000"),
        ("#617\n8A 8F", r"Move 2 \(8F\).*foundation, write h"),
        ("#617\n8A 7A", r"Move 2 \(7A\) is illegal"),
        ('{"deal": 617, "line": "83 1a"}', "This is JSON"),
        ('[["7D", "10D"], ["AD", "7S"]]', "This is JSON"),
        ('<?xml version="1.0"?>\n<game deal-number="617">\n</game>\n', "This is XML"),
    ],
)
def test_doubt_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnreadableText, match=cause):
        read_game(text)


@pytest.mark.parametrize(
    "text", ["Game -1", "#-1", "Game 0", "-1", "\u22121", "deal=-2", "Game (-1)"]
)
def test_a_number_that_is_no_deals_is_not_made_into_one(text):
    with pytest.raises(NoSuchDeal):
        read_game(text)


BOARD = format_board(numbered_deal(617))


@pytest.mark.parametrize(
    ("text", "line", "quoted"),
    [
        ("617:8r7r6r", 1, "8r7r6r"),
        ("#617 8R 7R", 1, "8R"),
        ("#617 8a7b", 1, "8a7b"),
        ("#617 8353", 1, "8353"),
        ("#617 8-a 7-b", 1, "8-a"),
        ("#617 8→3", 1, "8→3"),
        ("Game 617, cells Q♥", 1, "Q♥"),
        ("I began with 8a and then got stuck\n#617", 1, "8a"),
        ("#617\nSolution=8a7b\n1c", 2, "8a7b"),
        ("#617\nFreecells: QH JH\n1c", 2, "QH JH"),
        (f"Moves: 83 53\n{BOARD}", 1, "83 53"),
        (f"My game\n8a 7b 1h 12\n{BOARD}", 2, "8a"),
    ],
    ids=range(12),
)
def test_cards_or_moves_in_a_title_are_quoted_and_never_dropped(text, line, quoted):
    with pytest.raises(UnreadableText, match=f"Line {line}: '{quoted}' could be cards or moves"):
        read_game(text)


def test_a_title_may_say_anything_if_the_moves_win():
    assert read_game(f"3D FreeCell #617\n{' '.join(solution(617))}").end.is_won


@pytest.mark.parametrize("words", ["2 free cells", "two free cells", "6 cells", "10 columns"])
def test_a_title_that_may_name_another_variant_is_not_passed_over(words):
    with pytest.raises(UnreadableText, match=f"'{words}' may mean another variant"):
        read_game(f"Game 24 with {words}")


def test_a_title_may_repeat_the_variant():
    assert read_game("Game 24 with 4 free cells").deal == 24
    assert len(read_game("Game 24, two free cells\nVariant: 8x2").start.cells) == 2
