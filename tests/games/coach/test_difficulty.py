from games.dealing.practice import start_import
from games.engine.boards import format_board
from games.engine.deals import numbered_deal, seeded_deal
from games.solver.solving import difficulty_of
from tests.factories import DAILY_DEAL, as_visitor, attempt, casual, client_of, make_daily


def asked_by(user, game):
    return client_of(user).get(f"/api/v1/games/{game.pk}/difficulty").json()["difficulty"]


def test_it_is_worked_out_for_a_games_own_player_and_then_known_to_all(ada, ben):
    for play, deal in [(casual(ada, 617), 617), (attempt(ada, make_daily()), DAILY_DEAL)]:
        expected = difficulty_of(numbered_deal(deal))
        assert [asked_by(user, play.game) for user in (ben, ada, ben)] == [None, expected, expected]


def test_an_unwinnable_deal_and_an_imported_board_have_none(ada):
    imported = start_import(as_visitor(ada), format_board(seeded_deal(b"any"))).game
    assert asked_by(ada, imported) is asked_by(ada, casual(ada, 11982).game) is None
