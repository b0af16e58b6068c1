"""Whole races over real sockets."""

import pytest

from games.models import Game
from tests.factories import begin_now, make_race, make_room, run_out
from tests.servers import wait_until
from tests.sockets import GameSocket, Player, Socket


def until_phase(room, phase):
    return room.receive_until(lambda race: race["phase"] == phase)


def sit_down(player, room):
    race = until_phase(room, "racing")
    game = Game.objects.get(pk=race["seats"][race["you"] - 1]["game"])
    return GameSocket(player.site, game, key=player.key), game


def run_a_race_and_a_rematch(first_site, second_site, host_user):
    host, guest, onlooker = Player(first_site, host_user), Player(second_site), Player(second_site)
    race_id, layouts = host.post("races")["id"], set()
    guest.post(f"races/{race_id}/join")
    for player in (host, guest):
        player.post(f"races/{race_id}/ready")
    for winner, loser in [(host, guest), (guest, host)]:
        rooms = {player: player.listen(f"races/{race_id}") for player in (host, guest, onlooker)}
        (fast, game), (slow, _) = (sit_down(player, rooms[player]) for player in (winner, loser))
        assert fast.state["columns"] == slow.state["columns"]
        layouts.add(game.layout.board)
        view = onlooker.listen(f"games/{game.pk}/watch")
        assert view.receive()["seq"] == 0
        assert fast.receive() == {"type": "watchers", "count": 1}

        first, *rest = game.layout.solution.split()
        fast.do(first)
        assert view.receive()["played"] == [first]
        seen = rooms[loser].receive_until(lambda race: any(seat["moves"] for seat in race["seats"]))
        assert "columns" not in str(seen)
        for move in rest:
            fast.do(move)
        slow.do("resign")

        assert view.receive_until(lambda state: state["status"] == "won")["moves"] == 1 + len(rest)
        places = {
            seat["game"]: seat["place"] for seat in until_phase(rooms[onlooker], "over")["seats"]
        }
        assert (places.pop(game.pk), *places.values()) == (1, None)
        (race_id,) = {player.post(f"races/{race_id}/rematch")["id"] for player in (host, guest)}
    assert len(layouts) == 2


@pytest.mark.hosted
def test_a_race_and_a_rematch_across_two_processes(server, second_server, ada):
    run_a_race_and_a_rematch(server, second_server, ada)


def test_the_room_shows_who_is_connected(server, ada, ben):
    race, _ = make_race(ada, ben)
    path = f"/ws/v1/races/{race.pk}/"
    own, rival = Socket(server, path, ada), Socket(server, path, ben)
    own.receive_until(lambda state: all(seat["present"] for seat in state["seats"]))
    wait_until(lambda: all(seat.socket for seat in race.seats.all()))
    rival.close()
    state = own.receive_until(lambda state: not state["seats"][1]["present"])
    assert state["seats"][0]["present"]


def test_a_race_waits_for_a_ready_player_who_has_gone_and_starts_when_they_return(server, ada, ben):
    race = make_room(ada, ben)
    path, host, rival = f"races/{race.pk}", Player(server, ada), Player(server, ben)
    host.post(f"{path}/ready")
    tab = host.listen(path)
    wait_until(lambda: race.seats.get(player=ada).socket)
    tab.close()
    wait_until(lambda: not race.seats.get(player=ada).is_present)
    assert rival.post(f"{path}/ready")["phase"] == "waiting"
    until_phase(host.listen(path), "countdown")


def test_a_restart_mid_race_loses_nothing_and_the_limit_still_ends_it(server, ada, ben):
    race, (own, _) = make_race(ada, ben)
    begin_now(race)
    before = GameSocket(server, own.game).do("1a")
    server.kill()
    server.start()

    after = GameSocket(server, own.game).state
    assert (after["cells"], after["status"]) == (before["cells"], "playing")
    assert after["elapsed_ms"] > before["elapsed_ms"]
    run_out(race)
    room = Socket(server, f"/ws/v1/races/{race.pk}/", ada)
    room.receive_until(lambda state: {seat["status"] for seat in state["seats"]} == {"expired"})
