"""Real faults under many players: no acknowledged command is lost, and none is applied twice."""

from contextlib import contextmanager

import httpx
import pytest
from django.db import connection

from games.play import log
from tests.environment import POSTGRES, REDIS
from tests.factories import casual
from tests.faults.bots import Bot, in_mid_play, make_bots
from tests.processes import have_ended, workers_of
from tests.servers import LOCAL, Site, wait_until
from tests.sockets import GameSocket, Player, Socket

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("faults")]  # which share their site


def health(site):
    reply = httpx.get(f"{site.url}/healthz", timeout=30, **LOCAL)
    return reply.status_code, reply.json()


def test_kill_9_of_the_only_daphne(site):
    bots, workers = make_bots([site]), workers_of(site.play)
    with in_mid_play(bots):
        site.play.kill()
        site.play.start()
    assert all(bot.connections > 1 for bot in bots)
    assert workers
    assert have_ended(workers)


@pytest.mark.hosted
def test_kill_9_of_one_daphne_of_two(server, second_server):
    bots = make_bots([second_server, server])
    with in_mid_play(bots):
        second_server.kill()
    assert all(bot.connections > 1 for bot in bots)


def test_sigterm_drains_and_leaves_no_worker(site, ada):
    bots, workers = make_bots([site]), workers_of(site.play)
    with in_mid_play(bots):
        idle = GameSocket(site, casual(ada).game)
        site.play.stop()
        assert (site.play.process.returncode, idle.close_code()) == (0, 4012)
        assert workers
        assert have_ended(workers)
        # Everything that was stored was also answered.
        assert [len(log.read(bot.game)) for bot in bots] == [bot.acknowledged for bot in bots]
        site.play.start()


@pytest.mark.hosted
def test_a_postgresql_restart(site, pytestconfig):
    bots, postgres = make_bots([site]), pytestconfig.stash[POSTGRES]
    with in_mid_play(bots):
        postgres.stop()
        try:
            wait_until(lambda: all("unavailable" in bot.refusals for bot in bots), 60)
            assert health(site)[0] == 503
        finally:
            postgres.start()
            connection.close()
            connection.close_pool()
    assert health(site)[1]["database"] == "ok"


@pytest.mark.hosted
def test_redis_down_and_back(site, second_server, pytestconfig, ada):
    bots, redis, game = make_bots([site]), pytestconfig.stash[REDIS], casual(ada).game
    player = GameSocket(site, game)
    watcher = Socket(second_server, f"/ws/v1/games/{game.pk}/watch/")
    player.receive_until(lambda message: message.get("count") == 1)
    try:
        with in_mid_play(bots):
            redis.stop()
        assert not any(bot.refusals or bot.connections > 1 for bot in bots)
        assert health(site) == (
            200,
            {
                "status": "degraded",
                "database": "ok",
                "redis": "down",
                "solver": "ok",
                "worker": "ok",
            },
        )
        assert Player(site).post("games", deal=1)["status"] == "playing"
        player.do("1a")
        watcher.receive_until(lambda state: state["seq"] == 1)  # from the database
    finally:
        redis.start()

    # Only Redis can bring the player word of a watcher on the other process.
    Socket(second_server, f"/ws/v1/games/{game.pk}/watch/")
    player.receive_until(lambda message: message.get("count") == 2)
    for move in ("2b", "3c", "4d"):
        seq = player.do(move)["seq"]
        assert watcher.receive()["seq"] == seq
    assert health(site)[1]["status"] == "ok"


def test_a_killed_solver_worker(transactional_db, ada):
    # A new site with no jobs for the solver: it remembers no answer, and its worker is free.
    with Site({"games.dealing.stock.DEPTHS": {"numbered": 0, "quick": 0}}) as site:
        socket = GameSocket(site, casual(ada, 11982).game)
        with in_mid_play(make_bots([site])):
            (worker,) = workers_of(site)
            worker.suspend()
            assert socket.do("hint")["type"] == "state"
            worker.kill()
            assert socket.receive()["verdict"] == "lost"
        socket.close()
        wait_until(lambda: health(site)[1]["solver"] == "ok")
        assert "The solver could not answer 'hint'" in site.output
        assert "Traceback" not in site.output, site.output


@contextmanager
def refusing_writes():
    begin, end = {
        "sqlite": (
            [
                "CREATE TRIGGER full BEFORE INSERT ON games_command "
                "BEGIN SELECT RAISE(ABORT, 'no'); END"
            ],
            ["DROP TRIGGER full"],
        ),
        "postgresql": (
            ["ALTER SYSTEM SET default_transaction_read_only = on", "SELECT pg_reload_conf()"],
            ["ALTER SYSTEM RESET default_transaction_read_only", "SELECT pg_reload_conf()"],
        ),
    }[connection.vendor]
    with connection.cursor() as cursor:
        for statement in begin:
            cursor.execute(statement)
        try:
            yield
        finally:
            for statement in end:
                cursor.execute(statement)


def test_a_database_that_refuses_writes(site):
    bots = make_bots([site])
    with in_mid_play(bots), refusing_writes():
        wait_until(lambda: all(bot.refusals for bot in bots))
        if connection.vendor == "postgresql":
            assert health(site)[0] == 503
            assert Player(site).post("games", deal=1)["code"] == "unavailable"
    assert all(bot.refusals == {"unavailable"} for bot in bots)


def test_dropped_and_repeated_messages(site):
    bots = make_bots([site], mischief=0.2)
    with in_mid_play(bots):
        pass
    assert all(bot.connections > 1 for bot in bots)
    assert {code for bot in bots for code in bot.refusals} == {None, "stale"}


@pytest.mark.hosted
def test_two_tabs_on_one_game_across_processes(server, second_server):
    first_tabs = make_bots([server])
    second_tabs = [Bot([second_server], bot.game, seed=1) for bot in first_tabs]
    with in_mid_play(first_tabs + second_tabs):
        pass
    assert sum(bot.connections for bot in first_tabs + second_tabs) >= 3 * len(first_tabs)
