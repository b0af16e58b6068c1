import pytest

from games.engine.autoplay import autoplay, is_safe
from games.engine.boards import parse_board
from games.engine.deals import numbered_deal
from games.engine.moves import Move, parse_move
from games.engine.rules import legal_moves, play, play_line
from games.solver.advice import Plan, rank_moves
from games.solver.solving import solve_briskly

# The Aces of clubs and spades can go home in either order.
TWO_ACES = parse_board("""Foundations: C-0 D-0 H-0 S-0
Freecells: - - - -
: KC QC JC TC 9C 2C 8C AC
: KS QS JS TS 9S 2S 8S AS
: KD QD JD TD 9D AD 8D
: KH QH JH TH 9H AH 8H
: 7C 6C 5C 4C 3C
: 7S 6S 5S 4S 3S
: 7D 6D 5D 4D 2D 3D
: 7H 6H 5H 4H 2H 3H""")

AUTOPLAY = {
    "on": lambda turn: True,
    "off": lambda turn: False,
    "switched every move": lambda turn: turn % 2,
}


@pytest.mark.parametrize("is_on", AUTOPLAY.values(), ids=AUTOPLAY)
@pytest.mark.parametrize("deal", [1, 2, 617, 1941, 98714])
def test_following_the_first_hint_wins_without_a_repeat(deal, is_on):
    position = numbered_deal(deal)
    plan = Plan(position, solve_briskly(position).line)
    seen = set()
    while not position.is_won:
        assert position.shape() not in seen
        seen.add(position.shape())
        position = play(position, rank_moves(position, plan.line_from(position)[0])[0])
        if is_on(len(seen)):
            position = autoplay(position)[1]
    assert plan.line_from(position) == ()


def test_a_plan_holds_when_safe_moves_are_played_in_another_order():
    line = solve_briskly(TWO_ACES).line
    assert line[:2] == (Move("1", "h"), Move("2", "h"))
    assert is_safe(TWO_ACES, TWO_ACES.columns[1][-1])
    position = play(TWO_ACES, Move("2", "h"))
    assert Plan(TWO_ACES, line).line_from(position) == (Move("1", "h"), *line[2:])


def test_a_plan_knows_nothing_of_a_position_off_its_line():
    plan = Plan(TWO_ACES, solve_briskly(TWO_ACES).line)
    assert plan.line_from(play(TWO_ACES, parse_move("5d"))) is None


def test_every_legal_move_is_ranked_once(judged_games):
    for _, _, position, _ in judged_games:
        assert sorted(rank_moves(position, None)) == sorted(legal_moves(position))


def test_moves_that_free_low_cards_rank_above_idle_ones():
    position = play_line(TWO_ACES, autoplay(TWO_ACES)[0])
    ranked = list(map(str, rank_moves(position, None)))
    assert ranked.index("3a") < ranked.index("5a")


def test_the_first_move_replaces_its_equivalent():
    position = numbered_deal(1)
    ranked = rank_moves(position, parse_move("3c"))
    assert ranked[0] == parse_move("3c")
    assert set(ranked[1:]) == set(legal_moves(position)) - {parse_move("3a")}
