"""An open leaderboard hears of whatever changes it."""

from django.utils import timezone

from games.models import Game, Result
from leaderboards.models import Standing
from tests.factories import attempt, casual, make_daily, make_finishable
from tests.reference import solution
from tests.sockets import GameSocket, Player, Socket


def listen(server, name):
    socket = Socket(server, f"/ws/v1/boards/{name}/")
    assert socket.receive() == {"type": "listening"}
    return socket


def test_a_win_a_void_and_a_restore_send_news(server, ada, root):
    viewer, player = listen(server, 1), GameSocket(server, casual(ada).game)
    for move in solution(1):
        player.do(move)
    assert viewer.receive() == {"type": "changed"}

    staff = Player(server, root).http
    for action, total in [("void", 0), ("restore", 1)]:
        form = {"action": action, "_selected_action": player.state["id"], "reason": "A test"}
        assert staff.post(f"{server.url}/admin/games/result/", data=form).status_code == 302
        assert viewer.receive() == {"type": "changed"}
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

    assert viewer.receive() == {"type": "changed"}
    assert watcher.receive()["status"] == "won"
    assert Standing.objects.filter(player=ada).exists()


def test_pages_get_the_rows_only_when_they_have_changed_and_are_spread_out(server, ada):
    pages = [Socket(server, "/ws/v1/boards/1/?rows") for _ in range(3)]
    assert [page.receive()["spread_ms"] for page in pages] == [400, 800, 1200]

    def hear_of_a_win():
        player = GameSocket(server, make_finishable(casual(ada)).game)
        player.do("finish")
        first, *others = [page.receive() for page in pages]
        assert others == [first, first]
        return first

    news = hear_of_a_win()
    assert (news["total"], 'data-player="ada"' in news["rows"]["moves"]) == (1, True)
    Result.objects.update(elapsed_ms=1)  # so that no later win is her best
    hear_of_a_win()
    assert hear_of_a_win() == {"type": "changed", "total": 1, "spread_ms": 1200}
