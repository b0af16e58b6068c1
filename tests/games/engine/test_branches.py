"""The branches of a study, in text that imports."""

import pytest

from games.engine.branches import Branch
from games.engine.errors import UnreadableText
from games.engine.importing import read_game
from games.engine.moves import parse_line


def test_each_branch_leaves_the_line_before_it_and_may_be_wrapped():
    game = read_game("#1\r\n1a 2b\r\n> Branch after 1: 3b\r\n> 4c\r\nbranch after 2:\r\n5C")
    assert game.line == parse_line("1a 2b")
    assert game.branches == (Branch(1, parse_line("3b 4c")), Branch(2, parse_line("5c")))


@pytest.mark.parametrize(
    ("branches", "why"),
    [
        ("Branch after 1: 3a", r"Move 2 \(3a\) of branch 1 is illegal"),
        ("Branch after 0: 3a\nBranch after 2: 4c", "Branch 2 begins after move 2, but .* at 1"),
        ("Branch after 1: soon", "Line 3: 'soon' is not a move"),
        ("Branch after one: 3b", "Line 3: 'Branch' is not a move"),
    ],
)
def test_a_bad_branch_is_named(branches, why):
    with pytest.raises(UnreadableText, match=why):
        read_game(f"#1\n1a 2b\n{branches}")
