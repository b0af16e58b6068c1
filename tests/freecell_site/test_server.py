"""What `freecell serve` adds to Daphne."""

import re
import resource
import sys
from contextlib import suppress

import httpx
import pytest
from django.db import connection
from websockets.exceptions import InvalidStatus

from core.realtime.limits import MOST_SOCKETS
from games.play import log
from tests.environment import POSTGRES
from tests.factories import casual
from tests.servers import LOCAL, ROOT, PgBouncer, Server, Site, freecell, wait_until
from tests.sockets import GameSocket, Player, Socket, command

BROKEN = """
import django, sys
django.setup()
from freecell_site.serving.server import SiteServer

async def application(scope, receive, send):
    if scope["path"] == "/midway":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": b"half", "more_body": True})
    raise RuntimeError(scope["path"])

address = f"tcp:port={sys.argv[1]}:interface=127.0.0.1"
SiteServer(application, [address], ready_callable=lambda: print("ready", flush=True)).run()
"""


class Broken(Server):
    ready_message = "ready"

    def command(self):
        self.options["cwd"] = ROOT
        return [sys.executable, "-c", BROKEN, str(self.port)]


def test_an_exception_in_mid_response_cuts_that_response_and_stops_nothing_else():
    with Broken() as server, httpx.Client(trust_env=False, timeout=20) as http:
        with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
            http.get(f"http://127.0.0.1:{server.port}/midway")
        assert http.get(f"http://127.0.0.1:{server.port}/at-once").status_code == 500
        assert "RuntimeError: /midway" in server.output


class RunServer(Site):
    ready_message = "Quit the server"

    def command(self):
        return [sys.executable, ROOT / "manage.py", "runserver", "--noreload", str(self.port)]

    def serves_a_styled_page(self):
        def page():
            with suppress(httpx.ConnectError):
                return httpx.get(f"{self.url}/live/", timeout=60, **LOCAL)

        styles = re.search(r'href="(/static/css/[^"]+)', wait_until(page).raise_for_status().text)
        return httpx.get(self.url + styles[1], **LOCAL).is_success


@pytest.mark.slow
@pytest.mark.parametrize("debug", ["on", "off"])
def test_runserver_serves_pages_files_and_sockets(transactional_db, ada, debug):
    with RunServer(DEBUG=debug, PYTHONUNBUFFERED="1") as site:
        assert site.serves_a_styled_page()
        assert GameSocket(site, casual(ada).game).do("1a")["ack"] == 1
        site.kill()  # or it would wait for the stock of deals that it is finding


@pytest.mark.slow
def test_runserver_sets_up_a_new_site_and_says_how_to_see_edits(tmp_path):
    new_site = {"FREECELL_DATA_DIR": str(tmp_path), "DATABASE_URL": ""}
    with RunServer(PYTHONUNBUFFERED="1", **new_site) as site:
        assert site.serves_a_styled_page()
        assert ("DEBUG=on" in site.output, "WARNING" in site.output) == (True, False)
        site.kill()


@pytest.mark.parametrize(
    ("environment", "complaint"),
    [
        ({}, "--role play needs DATABASE_URL and REDIS_URL,"),
        ({"REDIS_URL": "redis://127.0.0.1:1"}, "--role play needs DATABASE_URL,"),
    ],
)
def test_a_role_needs_postgresql_and_redis(tmp_path, environment, complaint):
    done = freecell("serve", "--role", "play", FREECELL_DATA_DIR=tmp_path, **environment)
    assert (done.returncode, complaint in done.stderr) == (1, True)


@pytest.fixture(scope="module")
def limited_site(django_db_setup):
    no_refill = {f"games.limits.{kind}Bucket.RATE": 0 for kind in ("Message", "Refusal")}
    site = Site({**no_refill, "games.live.playing.REFUSED_SECONDS": 0}, FREECELL_RATE_LIMITS="on")
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    site.options["preexec_fn"] = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, hard))
    with site:
        yield site


def test_an_address_has_so_many_sockets_of_each_kind(limited_site, server, ada):
    """They are more than the limit on open files that the process started with."""
    viewers = [Socket(limited_site, "/ws/v1/boards/1/") for _ in range(MOST_SOCKETS)]
    with pytest.raises(InvalidStatus, match="429"):
        Socket(limited_site, "/ws/v1/boards/2/")
    assert GameSocket(limited_site, casual(ada).game).do("1a")["type"] == "state"
    viewers[0].close()

    def has_room():
        with suppress(InvalidStatus):
            return Socket(limited_site, "/ws/v1/boards/2/")

    wait_until(has_room)


@pytest.mark.parametrize("message", [command("1a", 1), "nonsense"])
def test_resends_and_nonsense_are_counted_and_a_flood_is_cut_off(
    limited_site, server, ada, message
):
    player = GameSocket(limited_site, game := casual(ada).game)
    player.do("1a")
    for _ in range(1300):
        player.send(message)
    codes = [player.receive().get("code") for _ in range(1299)]
    assert (codes.index("rate_limited"), set(codes[299:])) == (299, {"rate_limited"})
    assert (player.close_code(), len(log.read(game))) == (4429, 1)


@pytest.mark.hosted
def test_behind_pgbouncer_no_lock_is_left_to_hang_the_next_start(transactional_db, pytestconfig):
    with PgBouncer(pytestconfig.stash[POSTGRES]) as pooler, Site(DATABASE_URL=pooler.url) as site:
        assert Player(site).post("games", deal=1)["status"] == "playing"
        # A task may hold one for a moment. One that was left behind would stay.
        with connection.cursor() as cursor:
            held = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"
            wait_until(lambda: cursor.execute(held).fetchone() == (0,))


def test_commands_behind_a_refused_one_do_not_use_up_its_allowance(transactional_db, ada):
    with Site({"games.limits.MessageBucket.BURST": 5}, FREECELL_RATE_LIMITS="on") as site:
        player = GameSocket(site, casual(ada).game)
        for seq, move in enumerate(["1a", *["ab", "ba"] * 100], 1):
            player.send(command(move, seq))
        codes = [player.receive().get("code") for _ in range(201)]
    refused = codes[codes.index("rate_limited") :]
    assert set(refused) == {"rate_limited"}  # a `stale` one would have been counted
