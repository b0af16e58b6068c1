import pytest
from django.utils import timezone

from modes.duels.models import AWAY_AFTER, Seek, Side
from tests.factories import player_command
from tests.modes.duels.steps import (
    begin,
    live_duel,
    move_back,
    play_of,
    seek,
    side_of,
    state,
    wait_for_a_bot,
)
from tests.servers import wait_until
from tests.sockets import GameSocket, Player


def test_closing_the_socket_cancels_a_seek_and_a_reload_does_not(server, ada, ben):
    player = Player(server, ada)
    duel_id = player.post("duels")["id"]
    socket = player.listen(f"duels/{duel_id}")
    assert socket.receive()["phase"] == "seeking"
    socket.close()
    wait_until(lambda: Seek.objects.get(pk=duel_id).left_at)
    other = Player(server, ben)
    looking = other.post("duels")
    assert looking["phase"] == "seeking"
    wait_until(lambda: Seek.objects.get(pk=duel_id).is_cancelled)
    other.post(f"duels/{looking['id']}/cancel")

    duel_id = player.post("duels")["id"]
    player.listen(f"duels/{duel_id}").close()
    found = player.listen(f"duels/{duel_id}").receive_until(
        lambda message: message["phase"] != "seeking"
    )
    assert (found["phase"], found["rival"]["kind"]) == ("countdown", "bot")


def test_a_live_duel_is_told_by_pubsub_from_start_to_end(unhurried_server, ada, ben):
    first, second = (Player(unhurried_server, user) for user in (ada, ben))
    socket, inbox = first.listen(f"duels/{first.post('duels')['id']}"), second.listen("inbox")
    assert inbox.receive() == {"type": "inbox", "unread": 0}
    duel_id = second.post("duels")["id"]
    assert (
        socket.receive_until(lambda message: message["phase"] == "racing")["rival"]["name"] == "ben"
    )

    (rival := GameSocket(unhurried_server, play_of(ben, duel_id).game)).do("1a")
    socket.receive_until(lambda message: message["rival_progress"]["moves"] == 1)
    rival.do("resign")
    told = socket.receive_until(lambda message: message["rival_progress"]["status"] == "resigned")
    assert (told["phase"], told["rival_game"]) == ("racing", None)
    GameSocket(unhurried_server, play_of(ada, duel_id).game).do("resign")
    assert socket.receive_until(lambda message: message["phase"] == "over")["outcome"] == "drawn"
    assert inbox.receive()["unread"] == 1
    second.post("me/inbox/read")
    assert inbox.receive()["unread"] == 0


def test_a_live_rival_is_away_once_their_last_socket_has_been_closed_for_a_while(server, ada, ben):
    def left_at():
        return side_of(ben, duel_id).left_at

    move_back(duel_id := live_duel(ada, ben), seconds=10)
    assert state(ada, duel_id)["rival_away"]  # he has not come to the table
    GameSocket(server, play_of(ben, duel_id).game).do("1a")
    player = Player(server, ben)
    (socket := player.listen(f"duels/{duel_id}")).receive()
    assert not state(ada, duel_id)["rival_away"]
    socket.close()
    wait_until(left_at)
    assert not state(ada, duel_id)["rival_away"]  # it may be a reload
    Side.objects.filter(player=ben).update(left_at=timezone.now() - AWAY_AFTER)
    assert Player(server, ada).listen(f"duels/{duel_id}").receive()["rival_away"]
    player.listen(f"duels/{duel_id}")
    wait_until(lambda: not left_at())


def test_a_recording_is_told_step_by_step_and_nothing_before_its_time(server, ada, ben):
    play = play_of(ada, duel_id := wait_for_a_bot(seek(ada)))
    for at_ms, word in [(1500, "1a"), (2500, "2b"), (600_000, "resign")]:
        play.commit(play.judge_at(player_command(word), at_ms))
    seek(ben)
    begin(duel_id)
    own = GameSocket(server, play_of(ben, duel_id).game)
    socket = Player(server, ben).listen(f"duels/{duel_id}")
    told = socket.receive_until(lambda message: message["rival_progress"]["moves"] == 2)
    assert own.do("1a")["elapsed_ms"] >= 2500
    assert told["rival_progress"]["status"] == "playing"
    with pytest.raises(TimeoutError):
        socket.receive(0.5)


def test_with_no_worker_the_socket_finds_the_bot(server, ada):
    server.tasks.close()
    player = Player(server, ada)
    socket = player.listen(f"duels/{player.post('duels')['id']}")
    assert socket.receive_until(lambda duel: duel["phase"] != "seeking")["rival"]["kind"] == "bot"
    server.tasks.open()
