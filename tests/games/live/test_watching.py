import pytest
from redis import Redis
from websockets.exceptions import InvalidStatus

from core.realtime import pubsub
from games.live import watching
from games.play import log
from games.play.loaded import Play
from tests.environment import REDIS
from tests.factories import attempt, casual, client_of, do, make_daily, make_user
from tests.servers import wait_until
from tests.sockets import GameSocket, Socket, command


def watch(server, game, user=None):
    return Socket(server, f"/ws/v1/games/{game.pk}/watch/", user)


def test_a_spectator_joins_at_any_point_and_the_player_sees_the_count(unhurried_server, ada):
    server, game = unhurried_server, casual(ada).game
    player = GameSocket(server, game)
    player.do("1a")
    spectators = [watch(server, game) for _ in range(3)]
    assert [spectator.receive()["cells"][0] for spectator in spectators] == ["6S"] * 3
    player.receive_until(lambda message: message == {"type": "watchers", "count": 3})

    player.do("2b")
    assert [spectator.receive()["played"] for spectator in spectators] == [["2b"]] * 3
    for spectator in spectators:
        spectator.close()
    player.receive_until(lambda message: message == {"type": "watchers", "count": 0})


@pytest.mark.hosted
def test_a_move_reaches_a_spectator_on_another_process_by_pubsub(
    server, unhurried_server, pytestconfig, ada
):
    game, redis = casual(ada).game, Redis.from_url(pytestconfig.stash[REDIS].url)
    player = GameSocket(server, game)
    Socket(unhurried_server, "/ws/v1/boards/1/").receive()
    wait_until(lambda: dict(redis.pubsub_numsub("asgi__group__pubsub")).popitem()[1] == 2)
    spectator = watch(unhurried_server, game)
    spectator.receive()
    player.receive_until(lambda message: message.get("count") == 1)
    player.do("1a")
    assert spectator.receive()["played"] == ["1a"]


def test_a_spectator_can_send_nothing(server, ada):
    game = casual(ada).game
    spectator = watch(server, game, ada)
    spectator.send(command("1a", 1))
    assert spectator.close_code() == 4403
    assert not log.read(game)


def test_a_missed_broadcast_heals(server, ada):
    play = casual(ada)
    spectator = watch(server, play.game)
    spectator.receive()
    do(play, "1a", "2b")  # by this process, which tells the server nothing
    assert spectator.receive_until(lambda state: state["seq"] == 2)["cells"][:2] == ["6S", "9C"]


def test_watching_obeys_the_no_spoiler_rule_and_the_players_wish(server, ada, ben):
    daily = make_daily()
    secret, own = attempt(ada, daily).game, attempt(ben, daily)
    private = casual(make_user("shy", may_be_watched=False)).game
    for game, user in [(secret, None), (secret, ben), (private, ben)]:
        with pytest.raises(InvalidStatus, match="403"):
            watch(server, game, user)
    do(own, "resign")
    assert watch(server, secret, ben).receive()["kind"] == "daily"


def test_watchers_are_turned_away_with_the_reason_when_the_answer_changes(server, ada, ben):
    stays, shy, leaver = ben, ada, make_user("leaver")
    kept, hidden, deleted = (watch(server, casual(user).game) for user in (stays, shy, leaver))
    for socket in (kept, hidden, deleted):
        socket.receive()
    client_of(shy).post("/accounts/", {})
    leaver.delete()

    for socket, reason in [(hidden, "not_to_be_watched"), (deleted, "game_deleted")]:
        assert socket.receive().items() >= {"type": "refused", "reason": reason}.items()
        assert socket.close_code() == 4410
    do(Play.load(stays.games.get()), "1a")
    assert kept.receive()["seq"] == 1


def test_a_game_is_published_only_while_somebody_follows_it(ada, monkeypatch):
    published = []
    monkeypatch.setattr(pubsub, "publish", lambda topic, item: published.append(topic))
    crowd = watching.Audience(Play.load(casual(ada).game), on_count=lambda count: None)

    def is_published():
        published.clear()
        crowd.publish()
        return bool(published)

    assert not is_published()
    crowd.hear({"process": "other", "spectators": 2})
    assert is_published()
    crowd.hear({"process": "other", "spectators": None})
    assert not is_published()
    monkeypatch.setattr(watching, "LEASE_SECONDS", 0)  # as after that process has died
    crowd.hear({"process": "other", "spectators": 2})
    assert not is_published()
