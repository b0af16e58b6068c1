import pytest

from games.dealing.practice import start_import
from games.engine.rules import legal_moves
from games.play.loaded import Play
from tests.factories import as_visitor, attempt, casual, do, make_daily
from tests.reference import lost_game
from tests.sockets import GameSocket, command


@pytest.mark.parametrize("autoplay", [True, False])
@pytest.mark.parametrize("deal", [1, 617, 1941, 98714])
def test_following_the_first_hint_wins_without_repeating_a_position(server, ada, deal, autoplay):
    socket, seen = GameSocket(server, casual(ada, deal).game), set()
    while socket.state["status"] == "playing":
        position = str([sorted(socket.state["columns"]), sorted(map(str, socket.state["cells"]))])
        assert position not in seen
        seen.add(position)
        hint = socket.hint()
        assert hint["verdict"] == "winnable"
        assert socket.do(hint["moves"][0], autoplay=autoplay)["type"] == "state"
    assert (socket.state["status"], socket.state["unranked_reason"]) == ("won", "assisted")


def test_a_hint_is_worded_for_its_socket_and_its_purpose_stays_english(server, ada):
    game = casual(ada).game
    english = GameSocket(server, game).hint()
    other = GameSocket(server, game, language="el-xa").hint()
    assert english["text"] == f"It {english['purpose']}."
    assert other["purpose"] == english["purpose"]
    assert not other["text"].isascii()


def test_deal_11982_is_reported_lost_with_every_legal_move(server, ada):
    play = casual(ada, 11982)
    hint = GameSocket(server, play.game).hint()
    assert (hint["verdict"], hint["rewind"]) == ("lost", None)
    assert sorted(hint["moves"]) == sorted(map(str, legal_moves(play.history.position)))


def test_rewinding_a_lost_game_reaches_the_latest_winnable_position(server, ada):
    deal, line = lost_game()
    socket = GameSocket(server, do(casual(ada, deal), *line).game)
    socket.do("undo", count=socket.hint()["rewind"])
    assert socket.hint()["verdict"] == "winnable"
    socket.do("redo")
    assert socket.hint()["verdict"] == "lost"


def test_a_resent_hint_is_answered_again_and_stored_once(server, ada):
    game = casual(ada).game
    first = GameSocket(server, game).hint()
    socket = GameSocket(server, game)
    assert socket.ask(command("hint", 1))["ack"] == 1
    assert socket.receive() == first
    assert Play.load(game).history.seq == 1


def test_a_player_in_an_open_daily_gets_no_help_on_an_import(server, ada):
    socket = GameSocket(server, start_import(as_visitor(ada), "#5").game)
    open_attempt = attempt(ada, make_daily())
    assert socket.do("hint")["code"] == "not_allowed"
    do(open_attempt, "resign")
    assert socket.hint()["verdict"] == "winnable"
