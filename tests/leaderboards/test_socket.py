"""An open leaderboard hears of whatever changes it."""

from django.utils import timezone

from games.models import Game
from leaderboards.models import Standing
from tests.factories import attempt, casual, make_daily, make_finishable
from tests.reference import solution
from tests.sockets import GameSocket, Player, Socket


def listen(server, name):
    socket = Socket(server, f"/ws/v1/boards/{name}/")
    assert socket.receive() == {"type": "listening"}
    return socket


def test_a_win_a_void_and_a_restore_are_announced(server, ada, root):
    viewer, player = listen(server, 1), GameSocket(server, casual(ada).game)
    for move in solution(1):
        player.do(move)
    assert viewer.receive()["type"] == "changed"

    staff = Player(server, root).http
    for action, total in [("void", 0), ("restore", 1)]:
        form = {"action": action, "_selected_action": player.state["id"], "reason": "A test"}
        assert staff.post(f"{server.url}/admin/games/result/", data=form).status_code == 302
        assert viewer.receive()["type"] == "changed"
        assert staff.get("leaderboards/deals/1").json()["total"] == total


def test_a_win_at_the_deadline_reaches_the_leaderboard_and_its_watchers(
    server, unhurried_server, ada
):
    server.stop()  # or it might act on the deadline, and without Redis tell no other process
    daily = make_daily()
    game = make_finishable(attempt(ada, daily)).game
    viewer = listen(unhurried_server, daily.date)
    watcher = Socket(unhurried_server, f"/ws/v1/games/{game.pk}/watch/", ada)
    assert watcher.receive()["status"] == "playing"

    Game.objects.filter(pk=game.pk).update(deadline=timezone.now())

    assert viewer.receive()["type"] == "changed"
    assert watcher.receive()["status"] == "won"
    assert Standing.objects.filter(player=ada).exists()


def test_viewers_are_spread_out_by_their_number_whatever_their_query(server, ada):
    viewers = [listen(server, 1), listen(server, 1), Socket(server, "/ws/v1/boards/1/?rows")]
    assert viewers[-1].receive() == {"type": "listening"}
    GameSocket(server, make_finishable(casual(ada)).game).do("finish")
    assert [viewer.receive() for viewer in viewers] == [{"type": "changed", "spread_ms": 1200}] * 3
