from leaderboards.ratings.strength import Strength, after


def test_a_draw_moves_unequal_players_towards_each_other():
    weak, strong = Strength(1300, 100), Strength(1700, 100)
    gain, loss = after(weak, strong, 0.5).value - 1300, 1700 - after(strong, weak, 0.5).value
    assert 0 < gain == loss < after(weak, strong, 1).value - 1300
