from hypothesis import given

from games.engine.autoplay import autoplay, finishing_line
from games.engine.moves import format_line
from games.engine.piles import HOME
from games.engine.rules import legal_moves, play, play_line
from tests.games.engine.drawing import board, positions


def test_aces_and_twos_go_home_from_the_first_pile_each_time():
    line, _ = autoplay(board("2H", "KC", "AH", cells="AS"))
    assert format_line(line) == "3h 1h ah"


def test_a_card_waits_until_both_cards_that_could_lie_on_it_are_home():
    assert autoplay(board("3H", home="2H 2S AC"))[0] == ()
    assert format_line(autoplay(board("3H", home="2H 2S 2C"))[0]) == "1h"


@given(positions())
def test_auto_finish_is_offered_exactly_when_moves_home_alone_win(position):
    end = position
    while homeward := [move for move in legal_moves(end) if move.target == HOME]:
        end = play(end, homeward[-1])
    line = finishing_line(position)
    assert (line is not None) == end.is_won
    assert line is None or play_line(position, line).is_won
