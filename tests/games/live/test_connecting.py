"""Who may open a game's socket, and what closes it."""

import asyncio

import pytest
from django.contrib.sessions.models import Session
from websockets.exceptions import InvalidStatus

from accounts.access.sockets import identify
from games.live import playing
from games.models import Game
from games.play import log
from tests.communicators import PATIENCE, call, communicator, in_a_loop
from tests.factories import casual, do, make_user, session_key
from tests.sockets import GameSocket, command


def test_only_the_player_may_connect(server, ada, ben):
    game = casual(ada).game
    for target, user in [(game, ben), (game, None), (Game(id="nosuchgame12"), ada)]:
        with pytest.raises(InvalidStatus, match="403"):
            GameSocket(server, target, user=user)


def test_a_page_of_another_origin_may_not_connect(server, ada):
    game = casual(ada).game
    own_host = f"127.0.0.1:{server.port}"
    for origin in ["http://example.org", "http://127.0.0.1:1", f"https://{own_host}", "null"]:
        with pytest.raises(InvalidStatus, match=r"40[03]"):
            GameSocket(server, game, origin=origin)


def test_the_player_may_connect_once_the_game_is_over(server, ada):
    socket = GameSocket(server, do(casual(ada), "resign").game)
    assert socket.state["status"] == "resigned"
    assert socket.do("1a")["code"] == "not_allowed"


def test_a_newer_socket_takes_over(server, ada):
    game = casual(ada).game
    older = GameSocket(server, game)
    older.do("1a")
    newer = GameSocket(server, game)
    assert older.close_code() == 4001
    assert newer.do("2b")["seq"] == 2


@in_a_loop
async def test_an_older_socket_that_is_slow_to_open_takes_nothing_over(
    sockets_in_this_process, ada, monkeypatch
):
    path = f"/ws/v1/games/{(await call(casual, ada)).game.pk}/"
    has_arrived, may_open = asyncio.Event(), asyncio.Event()

    async def hold_the_first(consumer):
        if not has_arrived.is_set():
            has_arrived.set()
            await may_open.wait()
        return await identify(consumer)

    monkeypatch.setattr(playing, "identify", hold_the_first)
    older, newer = await communicator(path, ada), await communicator(path, ada)
    opening = asyncio.create_task(older.connect(PATIENCE))
    await has_arrived.wait()
    await newer.connect(PATIENCE)
    await newer.receive_from(PATIENCE)
    may_open.set()
    await opening
    await older.receive_from(PATIENCE)

    await newer.send_json_to(command("1a", 1))
    assert (await newer.receive_json_from(PATIENCE))["ack"] == 1


def test_a_message_over_4_kib_closes_the_socket(server, ada):
    game = casual(ada).game
    socket = GameSocket(server, game)
    assert socket.ask('{"type": "move", "seq": 1, "move": "1a"}'.ljust(4096))["seq"] == 1
    socket.send('{"type": "move", "seq": 2, "move": "2b"}'.ljust(4097))
    assert socket.close_code() == 1009
    assert len(log.read(game)) == 1


def test_sockets_close_when_their_sessions_end(server):
    users = [make_user(name) for name in ("leaver", "changer", "banned", "stayer")]
    keys = [session_key(user) for user in users]
    *ended, stayer = (
        GameSocket(server, casual(user).game, key=key)
        for user, key in zip(users, keys, strict=True)
    )
    Session.objects.filter(pk=keys[0]).delete()
    users[1].set_unusable_password()
    users[2].is_active = False
    for user in users:
        user.save()

    assert [socket.close_code(seconds=30) for socket in ended] == [4401] * 3
    assert stayer.ask(command("1a", 1))["seq"] == 1
