import re

import pytest

from games.models import Game
from games.play.loaded import Play
from games.play.unfinished import PAGE_SIZE
from tests.factories import begin_now, casual, client_of, do, make_race, post

pytestmark = pytest.mark.django_db


def deals_in(page):
    return [int(number) for number in re.findall(r"<strong>Deal (\d+)<", page.text)]


@pytest.mark.parametrize("last_command", ["pause", "2c"])
def test_the_game_played_last_comes_first_with_its_progress(ada, set_time, last_command):
    plays = []
    for deal in range(1, 7):
        set_time(f"2030-05-01 12:00:0{deal}")
        plays.append(do(casual(ada, deal), *(["6a", "6b", "6h"] if deal == 1 else ["1a"])))
    client = client_of(ada)
    assert deals_in(client.get("/games/")) == [6, 5, 4, 3, 2, 1]

    set_time("2030-05-01 12:00:08")
    moves = do(plays[0], last_command).history.moves
    assert "Continue Deal 1" in client.get("/").text
    listed = client.get("/games/")
    assert deals_in(listed) == [1, 6, 5, 4, 3, 2]
    assert f"1 of 52 home · {moves} moves" in listed.text
    do(plays[5], "2b")
    assert "0 of 52 home · 2 moves" in client.get("/games/").text


def test_a_guest_finds_all_their_games_and_nobody_elses(client, ada):
    do(casual(ada, 99), "1a")
    assert "You have none" in client.get("/games/").text
    for deal in range(1, PAGE_SIZE + 3):
        do(Play.load(Game.objects.get(pk=post(client, "games", {"deal": deal}).json()["id"])), "1a")
    found = [deal for page in (1, 2) for deal in deals_in(client.get(f"/games/?page={page}"))]
    assert sorted(found) == list(range(1, PAGE_SIZE + 3))


def test_a_race_is_not_offered_before_it_starts(ada, ben):
    race, (own, _) = make_race(ada, ben)
    assert own.game.pk not in client_of(ada).get("/").text
    begin_now(race)
    assert own.game.pk in client_of(ada).get("/").text
