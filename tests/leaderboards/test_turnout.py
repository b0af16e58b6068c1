"""Who counts as having tried a numbered deal, and as having won it."""

import pytest
from django.test import Client

from accounts.models import User
from games.models import Game, Result, Unranked
from games.play.loaded import Play
from leaderboards import turnout
from tests.factories import casual, do, make_user, post, win


def shown(query=""):
    return Client().get(f"/deals/1/{query}").context["turnout"]


def as_guest(client):
    return Play.load(Game.objects.get(pk=post(client, "games", {"deal": 1}).json()["id"]))


def test_each_person_counts_once_from_their_first_move(ada, ben):
    casual(make_user("cy"))
    assert "Nobody has tried it yet" in Client().get("/deals/1/").text
    guest = Client()
    for _ in range(2):
        win(casual(ada))
        do(casual(ben), "1a")
        win(as_guest(guest))
    do(as_guest(Client()), "1a", "resign")
    assert (shown(), shown("?variant=8x2")) == ((4, 2), (0, 0))
    Result.objects.filter(player=ada).update(voided=True)
    assert shown() == (4, 1)


@pytest.mark.parametrize(
    "change",
    [{"public": False}, {"exercise": True}, {"given_moves": 3}, {"unranked_reason": Unranked.BOT}],
)
def test_games_that_are_no_public_try_are_left_out(ada, change):
    win(casual(ada))
    Game.objects.update(**change)
    assert shown() == (0, 0)


def test_a_player_who_hides_their_games_counts_only_while_on_the_leaderboard(ada):
    User.objects.update(shows_casual_games=False)
    do(casual(ada), "1a")
    assert shown() == (0, 0)
    win(casual(ada))
    assert shown() == (1, 1)
    User.objects.update(is_active=False)
    assert shown() == (0, 0)


def test_a_much_played_deal_is_not_counted_for_each_view(
    ada, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(turnout, "MANY_GAMES", 1)
    layout = win(casual(ada)).game.layout
    with django_assert_num_queries(1):
        assert turnout.turnout_of(layout) == turnout.turnout_of(layout) == (1, 1)
