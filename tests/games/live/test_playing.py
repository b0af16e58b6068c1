"""The playing socket, on a real Daphne."""

import random
import time

import pytest

from games.engine.rules import legal_moves
from games.play import log
from games.play.loaded import Play
from games.wire import states
from tests.factories import attempt, casual, client_of, make_daily, make_finishable
from tests.reference import solution
from tests.sockets import GameSocket, command


@pytest.fixture
def game(server, ada):
    return casual(ada).game


@pytest.fixture
def socket(server, game):
    return GameSocket(server, game)


def test_the_server_sends_the_state_first(socket, game):
    expected = {"type": "state", "id": game.pk, "seq": 0, "ack": None, "status": "playing"}
    expected |= {"kind": "casual", "deal": 1, "max_run": 5, "ranked": True, "can_undo": False}
    assert socket.state.items() >= expected.items()
    assert socket.state["columns"][0] == ["JD", "KD", "2S", "4C", "3S", "6D", "6S"]


def test_a_move_is_stored_before_it_is_acknowledged(socket, game):
    socket.do("6a")
    reply = socket.do("6b", autoplay=True)
    assert (reply["ack"], reply["played"], reply["moves"]) == (2, ["6b", "6h", "6h", "bh"], 5)
    assert len(log.read(game)) == 2


def test_commands_sent_without_waiting_are_answered_in_order_and_the_win_is_ranked(socket, ada):
    line = solution(1)
    for seq, move in enumerate(line, 1):
        socket.send(command(move, seq))
    replies = [socket.receive() for _ in line]
    assert [reply["ack"] for reply in replies] == list(range(1, len(line) + 1))
    assert replies[-1]["status"] == "won"
    me = client_of(ada).get("/api/v1/leaderboards/deals/1").json()["me"]
    assert (me["rank"], me["moves"], me["elapsed_ms"]) == (1, len(line), replies[-1]["elapsed_ms"])


def test_a_resent_command_is_answered_but_not_applied_again(server, socket, game):
    for word in ("1a", "2b", "resign"):
        socket.do(word)
    for reconnect in (False, True):
        reply = (GameSocket(server, game) if reconnect else socket).ask(command("1a", 1))
        assert (reply["type"], reply["ack"], reply["seq"]) == ("state", 1, 3)
    assert len(log.read(game)) == 3


BAD_MESSAGES = [
    ("{", "bad_message"),
    ("[]", "bad_message"),
    (b"\x00", "bad_message"),
    ({"type": "move", "seq": 2}, "bad_message"),
    ({"type": "undo", "seq": "2"}, "bad_message"),
    (command("expire", 2), "bad_message"),
    (command("99", 2), "bad_message"),
    (command("undo", 2, count=0), "bad_message"),
    (command("2b", 2, autoplay="yes"), "bad_message"),
    (command("2a", 2), "illegal_move"),
    (command("2b", 1), "stale"),
    (command("2b", 3), "stale"),
    (command("2b", -1), "stale"),
    (command("2b", 10**30), "stale"),
    (command("undo", 2, count=10**30), "not_allowed"),
    (command("redo", 2), "not_allowed"),
    (command("finish", 2), "not_allowed"),
    (command("resume", 2), "not_allowed"),
]


def test_a_bad_message_gets_its_error_and_changes_nothing(socket, game):
    socket.do("1a")
    for message, code in BAD_MESSAGES:
        reply = socket.ask(message)
        assert (reply["type"], reply["code"], reply["state"]["seq"]) == ("error", code, 1), message
        assert reply["message"].endswith(".")
    assert len(log.read(game)) == 1
    assert socket.do("2b")["ack"] == 2


def test_auto_finish_wins_and_counts_every_card(server, ada):
    play = make_finishable(casual(ada))
    socket = GameSocket(server, play.game)
    assert socket.state["can_finish"]
    reply = socket.do("finish")
    assert reply["status"] == "won"
    assert reply["moves"] == play.history.moves + 52 - play.history.position.cards_home


def test_a_daily_attempt_cannot_be_paused(server, ada):
    socket = GameSocket(server, attempt(ada, make_daily()).game)
    assert socket.do("pause")["code"] == "not_allowed"


@pytest.mark.parametrize("seed", range(3))
def test_the_fold_of_the_stored_log_equals_the_live_state(socket, game, seed):
    dice, play = random.Random(seed), Play.load(game)
    for _ in range(120):
        moves = [str(move) for move in legal_moves(play.history.position)]
        word = dice.choice([*moves, "undo", "undo", "redo", "restart", "pause", *["resume"] * 3])
        socket.do(word, autoplay=dice.random() < 0.5)
        play.catch_up()
    socket.do("resign")
    assert states.state(Play.load(game), ack=socket.state["ack"]) == socket.state
    assert socket.state["seq"] > 30


def test_killing_the_server_loses_no_acknowledged_move(server, socket, game):
    line = solution(1)
    for seq, move in enumerate(line, 1):
        socket.send(command(move, seq))
    socket.receive_until(lambda reply: reply["ack"] == 20)
    server.kill()
    server.start()

    socket = GameSocket(server, game)
    assert socket.state["seq"] >= 20
    for seq, move in enumerate(line, 1):
        assert socket.ask(command(move, seq))["ack"] == seq
    assert (socket.state["status"], socket.state["moves"]) == ("won", len(line))


def test_autoplay_of_everything_is_stored_and_known_again_when_resent(server, socket, game):
    socket.do("1a", autoplay="all")
    again = GameSocket(server, game)
    assert again.ask(command("1a", 1, autoplay="all"))["type"] == "state"
    assert again.ask(command("1a", 1, autoplay=True))["code"] == "stale"
    assert again.ask(command("2b", 2, autoplay="most"))["fields"]["field"] == "autoplay"


def test_only_a_resume_is_dated_back_and_never_before_its_pause(socket, game):
    socket.do("pause")
    socket.do("resume", ago_ms=10**15)
    paused, resumed = (entry.at_ms for entry in log.read(game))
    assert resumed == paused
    time.sleep(0.01)
    socket.do("pause", ago_ms=10**15)
    assert log.read(game)[-1].at_ms > resumed
    assert socket.do("resume", ago_ms=-1)["code"] == "bad_message"
