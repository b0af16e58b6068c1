"""The largest message of every kind gets through a real `freecell serve`."""

import pytest

from games.play.loaded import MAX_COMMANDS
from modes.races.models import MOST_SEATS
from tests.factories import begin_now, casual, do, make_race, make_user, shuffle_until
from tests.sockets import GameSocket, Socket, command


@pytest.fixture
def play(server, ada):
    """Three commands short of the limit."""
    return shuffle_until(casual(ada), MAX_COMMANDS - 3)


def test_a_game_is_reopened_and_answered_up_to_the_limit_and_after(server, play):
    socket = GameSocket(server, play.game)
    assert len(socket.state["history"]["done"]) == MAX_COMMANDS - 3
    assert socket.hint()["verdict"] == "winnable"
    assert socket.do("restart")["undos"] == MAX_COMMANDS - 3
    assert socket.do("pause")["seq"] == MAX_COMMANDS

    socket = GameSocket(server, play.game)
    assert len(socket.state["history"]["undone"]) == MAX_COMMANDS - 3
    assert socket.do("resume")["status"] == "playing"
    assert socket.do("pause")["reason"] == "too_many_commands"
    assert Socket(server, f"/ws/v1/games/{play.game.pk}/watch/").receive()["status"] == "playing"
    assert socket.do("resign")["status"] == "resigned"
    assert GameSocket(server, play.game).state["status"] == "resigned"


def test_what_comes_in_is_still_limited_after_a_large_message_went_out(server, ada):
    socket = GameSocket(server, shuffle_until(casual(ada), 1000).game)
    assert socket.ask(command("undo", 1001, padding="x" * 4000))["type"] == "state"
    socket.send("x" * 4097)
    assert socket.close_code() == 1009


def test_a_full_race_of_long_names_and_a_long_game_is_told_whole(server):
    racers = [make_user(f"{number}" * 30) for number in range(MOST_SEATS)]
    race, (longest, *others) = make_race(*racers)
    begin_now(race)
    shuffle_until(longest, MAX_COMMANDS)
    for play in others:
        do(play, "resign")
    seats = Socket(server, f"/ws/v1/races/{race.pk}/").receive()["seats"]
    assert [seat["moves"] for seat in seats] == [MAX_COMMANDS] + [0] * (MOST_SEATS - 1)
