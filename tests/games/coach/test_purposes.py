import pytest
from django.utils import translation

from games.coach.aims import purpose
from games.engine.moves import parse_line
from tests.games.engine.drawing import board


@pytest.mark.parametrize(
    ("position", "line", "words"),
    [
        (board("AC 9D"), "1a 1h", "frees the Ace of clubs"),
        (board("9D", "TS"), "12", "empties column 1"),
        (board("TS", cells="9D"), "a1", "clears a free cell"),
        (board("AC KH 9D"), "1a 1b 1h", "digs towards the Ace of clubs"),
        (board("8S KH", "3C 7D"), "1a 21", "makes a place for the 7 of diamonds"),
        (board("4C 9D", "TS"), "12", "builds a run and uncovers the 4 of clubs"),
    ],
)
def test_a_hint_says_what_its_move_does(position, line, words):
    why = purpose(position, parse_line(line))
    assert str(why) == f"It {words}."
    with translation.override("el-xa"):
        assert why.phrase == words
        assert words not in str(why)
