"""A shared table whose two seats are on different play processes."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from accounts import relations
from games.engine.rules import legal_moves
from games.moderation.audit import fault_in
from games.play.loaded import Play
from games.play.selectors import find_game
from games.wire.states import cards
from modes.tables import seats
from tests import sockets
from tests.environment import REDIS
from tests.factories import as_visitor, player_command
from tests.modes.tables.steps import make_table
from tests.servers import Site
from tests.sockets import GameSocket, Socket, command

pytestmark = [pytest.mark.hosted, pytest.mark.xdist_group("tables")]  # which share their processes

SECONDS = 10  # for what must arrive without Redis, on a busy machine


@pytest.fixture(scope="module")
def shared_processes(django_db_setup):
    sites = [Site(flags=["--role", "play"]) for _ in range(2)]
    yield sites
    for site in sites:
        site.remove()


@pytest.fixture
def processes(shared_processes, transactional_db):
    with ThreadPoolExecutor() as threads:
        list(threads.map(Site.start, [site for site in shared_processes if not site.is_running]))
    yield shared_processes
    sockets.close_all()
    for site in shared_processes:
        assert "Traceback" not in site.output, site.output


class Screen(GameSocket):
    """A seat's two sockets, and the latest state that it was sent."""

    def __init__(self, site, table, user):
        super().__init__(site, table.game, user=user)
        self.pointing = Socket(site, f"/ws/v1/tables/{table.pk}/", user)

    def hear(self):
        message = self.receive(SECONDS)
        state = message.get("state", message)
        assert state["seq"] >= self.state["seq"], "the screen went back"
        self.state = state
        return message

    def reply(self):
        while (message := self.hear())["type"] == "state" and message["ack"] is None:
            pass
        return message

    def reach(self, seq):
        while self.state["seq"] < seq:
            self.hear()

    def hear_of_seats(self, *names):
        self.pointing.receive_until(
            lambda message: tuple(seat["name"] for seat in message.get("seats", ())) == names
        )


def sit(processes, *users, **terms):
    table = make_table(*users, **terms)
    return table, [Screen(site, table, user) for site, user in zip(processes, users, strict=True)]


def assert_all_show_what_is_stored(table, screens):
    game = find_game(table.game_id)
    history = Play.load(game).history
    for screen in screens:
        screen.reach(history.seq)
        assert screen.state.items() >= {"seq": history.seq, **cards(history.position)}.items()
    assert fault_in(game) is None


def test_both_seats_move_at_once_a_thousand_times(processes, ada, ben):
    table, screens = sit(processes, ada, ben)
    own, dice, winners = Play(table.game), random.Random(1), Counter()
    for seq in range(1, 1001):
        choices = [str(move) for move in legal_moves(own.history.position) if move.target != "h"]
        words = dice.sample(choices + ["undo", "restart"] * bool(own.history.done), 2)
        for index in dice.sample([0, 1], 2):
            screens[index].send(command(words[index], seq))
        codes = [screen.reply().get("code") for screen in screens]
        assert sorted(codes, key=bool) == [None, "stale"], seq
        winner = codes.index(None)
        winners[winner] += 1
        own.accept(own.judge_at(player_command(words[winner]), 0, seat=winner + 1))
        for screen in screens:
            assert screen.state.items() >= cards(own.history.position).items(), seq
    assert_all_show_what_is_stored(table, screens)
    stored = Play.load(find_game(table.game_id)).entries
    assert [entry._replace(at_ms=0) for entry in stored] == own.entries
    assert len(winners) == 2


def test_play_goes_on_when_one_seats_process_is_killed_in_mid_move(processes, ada, ben):
    table, (adas, bens) = sit(processes, ada, ben)
    words = ["1a", *["ab", "ba"] * 100]
    for seq, word in enumerate(words, 1):
        adas.send(command(word, seq))
    bens.reach(5)
    processes[0].kill()
    adas = Screen(processes[1], table, ada)
    assert adas.state["seq"] >= bens.state["seq"]
    assert_all_show_what_is_stored(table, [adas, bens])
    assert bens.do("2c")["type"] == "state"
    assert_all_show_what_is_stored(table, [adas, bens])


@pytest.mark.parametrize("how", ["leaves", "is deleted"])
def test_the_table_goes_on_without_its_host(processes, ada, ben, how):
    table, (adas, bens) = sit(processes, ada, ben, turns="coach")
    adas.do("1a")
    ada.delete() if how == "is deleted" else seats.leave(as_visitor(ada), table.pk)
    assert {adas.close_code(), adas.pointing.close_code()} <= {4410, 4401}
    bens.hear_of_seats("ben")
    while bens.state["turn"] != 2:
        bens.hear()
    assert bens.do("2b")["ack"] == 2
    assert_all_show_what_is_stored(table, [bens])


@pytest.mark.parametrize("how", ["removed", "blocked"])
def test_someone_is_sent_away_while_connected(processes, ada, ben, how):
    table, (adas, bens) = sit(processes, ada, ben)
    seats.remove(as_visitor(ada), table.pk, 2) if how == "removed" else relations.block(ada, ben)
    for socket in (bens, bens.pointing):
        refusal = socket.receive_until(lambda message: message["type"] == "refused")
        assert (refusal["reason"], socket.close_code()) == ("seat_lost", 4410)
    adas.hear_of_seats("ada")
    assert adas.do("1a")["ack"] == 1


def test_while_redis_is_down_moves_and_removals_still_arrive(processes, pytestconfig, ada, ben):
    table, (adas, bens) = sit(processes, ada, ben, turns="alternate")
    redis = pytestconfig.stash[REDIS]
    redis.stop()
    try:
        for mover, word in [(adas, "1a"), (bens, "2b")]:
            assert mover.do(word)["type"] == "state"
            assert_all_show_what_is_stored(table, [adas, bens])
        seats.remove(as_visitor(ada), table.pk, 2)
        assert [bens.close_code(SECONDS), bens.pointing.close_code(SECONDS)] == [4410, 4410]
    finally:
        redis.start()
