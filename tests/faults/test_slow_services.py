"""Whatever is slow, frozen or full, play and pages go on, or say at once that they cannot."""

import re
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from django.db import connection, transaction

from accounts.mail import addresses
from accounts.models import Mail, User
from games.play import log
from games.play.loaded import Play
from tests.environment import POSTGRES, REDIS
from tests.factories import casual, make_user
from tests.processes import family, frozen, workers_of
from tests.servers import LOCAL, Site, wait_until
from tests.sockets import GameSocket, Player, command

pytestmark = pytest.mark.slow


def get(site, path):
    return httpx.get(site.url + path, timeout=60, **LOCAL)


def test_a_jammed_solver_holds_up_no_page_and_costs_no_rank(transactional_db, ada, ben):
    constants = {"games.live.hints.QUEUE_SECONDS": 0.3, "core.scheduler.periodic": {}}
    with Site(constants, FREECELL_SOLVER_WORKERS="1") as site, ThreadPoolExecutor(30) as threads:
        running, refused = GameSocket(site, casual(ben, 2).game), GameSocket(site, casual(ada).game)
        with frozen(workers_of(site)):
            assert running.do("hint")["assisted"]
            assert running.do("1a")["type"] == "state"  # which does not wait for the search
            pages = [
                threads.submit(get, site, f"/deals/{900 + offset}/solution/")
                for offset in range(30)
            ]
            reply = refused.do("hint")
            assert (reply["code"], reply["state"]["ranked"]) == ("unavailable", True)
            assert refused.do("1a")["ranked"]
            wait_until(lambda: sum(page.done() for page in pages) == 26)  # 4 wait for the solver
            assert get(site, "/daily/").status_code == 200
        assert running.receive()["verdict"] == "winnable"
        assert {page.result().status_code for page in pages} == {200, 503}


def test_hints_whose_asker_has_left_are_dropped(transactional_db, ada):
    play = casual(ada, 3)
    with Site({"games.live.hints.QUEUE_SECONDS": 3600, "core.scheduler.periodic": {}}) as site:
        leaver = GameSocket(site, play.game)
        with frozen(workers_of(site)):
            for seq, word in enumerate(["hint", "1a", "hint", "2b", "hint"], 1):
                leaver.send(command(word, seq))
            leaver.receive_until(lambda state: state["seq"] == 2)
            leaver.close()
            site.process.send_signal(signal.SIGTERM)
            wait_until(lambda: "Stopping" in site.output)
        site.process.wait(30)
    assert Play.load(play.game).history.seq == 2


def test_a_silent_mail_server_holds_up_no_request(server, ada):
    server.stop()  # or it would try to send the mail
    emails = [f"player{number}@example.org" for number in range(14)]
    for email in emails:
        addresses.replace(make_user(email.split("@")[0]), email)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        with Site(EMAIL_URL=url) as site:
            http = Player(site).http
            for email in emails:
                reply = http.post(f"{site.url}/accounts/password/reset/", data={"email": email})
                assert reply.status_code == 302
            with silent.accept()[0]:
                assert GameSocket(site, casual(ada).game).do("1a")["type"] == "state"
                assert Mail.objects.count() == len(emails)


def test_past_its_queue_a_page_gets_a_styled_503_while_play_goes_on(transactional_db, ada):
    """The pages are stuck on the database: they are writes, and the test holds their row."""
    game = casual(ada).game
    with Site({"freecell_site.serving.queue.MOST_IN_ALL": 4}) as site:
        player, writers = GameSocket(site, game), [Player(site, ada).http for _ in range(5)]
        with ThreadPoolExecutor(20) as threads, transaction.atomic():
            User.objects.filter(pk=ada.pk).update(email="")
            body = {"autoplay": False}
            replies = []
            for http in writers:  # the last is one too many
                replies.append(threads.submit(http.patch, "me/preferences", json=body))
                time.sleep(0.2)
            page = get(site, "/help/")
            assert page.status_code == 503
            assert ("very busy" in page.text, page.headers["Retry-After"]) == (True, "5")
            assert get(site, re.search(r'href="(/static/css/[^"]+)', page.text)[1]).is_success
            assert player.do("undo")["code"] == "not_allowed"
            if connection.vendor == "postgresql":  # SQLite has one lock for every row
                assert player.do("1a")["type"] == "state"
        codes = {reply.result().json().get("reason") for reply in replies}
        assert site.output.count("Too busy") == 1
    assert codes == {None, "overloaded"}


@pytest.mark.hosted
def test_a_frozen_postgresql_hangs_no_move_probe_or_stop(server, pytestconfig, ada):
    server.stop()
    constants = {
        "games.live.writer.PATIENCE_SECONDS": 1,
        "freecell_site.serving.server.DRAIN_SECONDS": 1,
    }
    game = casual(ada).game
    with Site(constants) as site, ThreadPoolExecutor() as threads:
        player = GameSocket(site, game)
        player.do("1a")
        with frozen(family(pytestconfig.stash[POSTGRES])):
            threads.submit(get, site, "/daily/")
            assert player.do("2b")["code"] == "unavailable"
            probe = get(site, "/healthz")
            assert (probe.status_code, probe.json()["database"]) == (503, "down")
            site.stop()
            assert site.process.returncode == 0
    assert [str(entry.command.move) for entry in log.read(game)] in (["1a"], ["1a", "2b"])


@pytest.mark.hosted
def test_a_frozen_redis_is_waited_for_once_and_not_by_every_request(
    transactional_db, pytestconfig, ada
):
    with Site({"core.shared_store.REST_SECONDS": 3600}, FREECELL_RATE_LIMITS="on") as site:
        player = Player(site, ada)
        with frozen(family(pytestconfig.stash[REDIS])):
            assert {player.post("games", deal=1)["status"] for _ in range(5)} == {"playing"}
        assert site.output.count("using this process's memory") == 1


def test_a_database_that_cannot_grow_is_not_healthy(server, ada):
    """A limit on the size of the process's files stands in for a full disk."""
    if connection.vendor != "sqlite":
        pytest.skip("the database's files are another process's")
    player, process = GameSocket(server, casual(ada).game), family(server)[0]
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, before[1]))
    try:
        assert get(server, "/healthz").status_code == 503
        assert player.do("1a")["code"] == "unavailable"
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, before)
    assert player.do("1a")["type"] == "state"
    assert get(server, "/healthz").status_code == 200
