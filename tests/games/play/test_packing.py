"""A packed log is the very same log, and nothing can be added to what has been packed."""

import threading

import pytest
from django.db import IntegrityError, connection, transaction
from hypothesis import given
from hypothesis import strategies as st

from games.dealing.practice import start_import
from games.models import Command, Game, PackedLog
from games.moderation.audit import fault_in
from games.play import log
from games.play.loaded import Play
from games.play.rows import Row, pack, unpack
from tests.factories import as_visitor, casual, do, do_game_jobs, win
from tests.servers import wait_until
from tests.sockets import GameSocket

STORED = (
    "01789c8b8e56cacd2f4b55d2512acd4bc9578ad58956324c04f240ac92a2d2549db4c49ce25420c7"
    "50c71022a96094a1a493579a930312343530d0310212b1b10025391501"
)
WORDS = st.sampled_from(["", "1a", "13v2", "1a 2h 3h"])
SEATS = st.sampled_from([0, 0, 3])
ROWS = st.builds(
    Row, st.text(max_size=8), WORDS, st.booleans(), st.integers(), WORDS, st.integers(), SEATS
)


@given(st.lists(ROWS, min_size=1, max_size=8))
def test_any_rows_unpack_to_themselves(rows):
    assert unpack(pack(rows)) == rows


def test_the_stored_form_is_read_for_good():
    assert unpack(bytes.fromhex(STORED)) == [
        Row("move", "1a", True, 1, "1a 2h", 1500),
        Row("undo", "", False, 1, "", 4000),
    ]


def test_a_game_that_ends_is_packed_and_reads_the_same(client, ada):
    play = win(do(casual(ada), "1a", "hint", "undo", "redo", "pause", "resume", "restart"))
    unfinished, path = do(casual(ada), "1a").game, f"/api/v1/games/{play.game.pk}/history"
    before = client.get(path).json()
    do_game_jobs()
    assert [row.game for row in Command.objects.all()] == [unfinished]
    assert client.get(path).json() == before
    assert (log.read(play.game), log.read(play.game, after=5)) == (play.entries, play.entries[5:])
    assert fault_in(Game.objects.get(pk=play.game.pk)) is None


def test_an_import_begins_packed_and_is_packed_again_with_what_follows(ada):
    game = start_import(as_visitor(ada), "#1\n1a ab ba", "explicit").game
    assert not Command.objects.exists()
    play = do(Play.load(game), "undo", "resign")
    assert (len(play.entries), log.read(game, after=2)) == (5, play.entries[2:])
    do_game_jobs()
    assert (Command.objects.count(), log.read(game)) == (0, play.entries)


def test_a_log_with_a_gap_is_left_for_the_audit(ada):
    game = do(casual(ada), "1a", "undo", "resign").game
    Command.objects.filter(seq=2).delete()
    do_game_jobs()
    assert (PackedLog.objects.count(), fault_in(game)) == (0, "Its log has a gap.")


def test_a_socket_that_missed_the_end_cannot_add_to_a_packed_game(server, ada):
    socket = GameSocket(server, (play := casual(ada)).game)
    do(play, "1a", "resign")
    wait_until(PackedLog.objects.exists)
    reply = socket.do("2a")
    assert (reply["code"], reply["state"]["status"]) == ("stale", "resigned")
    assert (Command.objects.count(), log.read(play.game)) == (0, play.entries)


@pytest.mark.hosted
def test_nor_can_an_insert_that_waits_for_the_packing(transactional_db, ada):
    stale, failures = Play.load((play := casual(ada)).game), []
    packing = log.prepare_packing(do(play, "1a", "2b").game)  # no running server packs it first

    def append():
        try:
            do(stale, "2a")
        except IntegrityError as error:
            failures.append(error)
        connection.close()

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()[0] or not thread.is_alive()

    with transaction.atomic():
        log.store_packing(play.game, packing)
        (thread := threading.Thread(target=append)).start()
        wait_until(is_waiting)
    thread.join()
    assert (len(failures), Command.objects.count()) == (1, 0)
