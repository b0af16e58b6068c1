"""`deploy/nginx.conf`, on a real nginx, with only its ports and paths changed."""

import json
import re
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from websockets.sync.client import connect

from games.limits import NEW_GAMES
from tests.factories import SESSION_COOKIE
from tests.nginx import Nginx
from tests.servers import LOCAL, ROOT, Postgres, Site, wait_until


@pytest.fixture
def nginx(server):
    proxy = Nginx()
    with Site(FREECELL_URL=proxy.url, FREECELL_PROXY_COUNT="1", FREECELL_RATE_LIMITS="on") as site:
        proxy.stand_before([site])  # it has no role, and the other processes are down
        yield proxy
        proxy.remove()


def start_as_new_guest(client, **headers):
    client.cookies.clear()
    client.cookies["csrftoken"] = token = "x" * 32
    headers |= {"X-CSRFToken": token, "Origin": str(client.base_url)}
    return client.post("/api/v1/games", json={"deal": 1}, headers=headers)


def test_behind_nginx(nginx):
    """Sockets upgrade, and limits go by the client's true address."""
    player, flooder = nginx.client("127.0.0.1"), nginx.client("127.0.0.2")
    statuses = [
        start_as_new_guest(
            flooder, **{"X-Forwarded-For": f"10.0.0.{number}", "X-Real-IP": f"10.0.0.{number}"}
        ).status_code
        for number in range(NEW_GAMES.per_address + 1)
    ]
    assert statuses == [201] * NEW_GAMES.per_address + [429]

    reply = start_as_new_guest(player)
    assert "Secure" in reply.headers["Set-Cookie"]
    assert reply.headers["Strict-Transport-Security"] == "max-age=31536000"
    address = f"{nginx.url.replace('https', 'wss')}/ws/v1/games/{reply.json()['id']}/"
    headers = {"Cookie": f"{SESSION_COOKIE}={reply.cookies[SESSION_COOKIE]}", "Origin": nginx.url}
    with connect(address, ssl=nginx.tls, additional_headers=headers, proxy=None) as table:
        table.recv()
        table.send('{"type": "move", "seq": 1, "move": "1a"}')
        assert json.loads(table.recv())["ack"] == 1

    for path in [
        "/accounts/password/reset/key/1-topsecret/",
        "/accounts/invitation/topsecret/",
        "/accounts/unsubscribe/topsecret/",
        "/accounts/signup/?next=/clubs/join/topsecret/",
        "/clubs/join/topsecret/",
        "/clubs/join/topsecret/preview.png",
    ]:
        for _ in range(2):  # so that one is first tried on the process that is down
            assert player.get(path).headers["Referrer-Policy"] == "strict-origin"
    player.get("/help/")
    log_file = nginx.folder / "freecell.log"
    wait_until(lambda: "GET /help/ " in log_file.read_text())  # nginx logs after it has answered
    log = log_file.read_text()
    assert all(words in log for words in ("127.0.0.2", "GET /clubs/join/ "))
    assert ("topsecret" in log + nginx.output, "upstream" in nginx.output) == (False, True)


NEW_MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("accounts", "{last}")]
    operations = [migrations.CreateModel("Novelty", [("id", models.AutoField(primary_key=True))])]
"""


def next_release(folder):
    """A copy of the site with other styles, other scripts and one more migration."""
    # The other apps are the checkout's own, so the solver is not compiled again.
    for name in ["accounts", "freecell_site", "static", "templates"]:
        shutil.copytree(ROOT / name, folder / name)
    additions = {"css/base/elements.css": ".novelty { top: 0 }", "js/dom.js": "let novelty;"}
    for name, code in additions.items():
        path = folder / "static" / name
        path.write_text(path.read_text() + code)
    last = max((folder / "accounts/migrations").glob("0*.py")).stem
    (folder / "accounts/migrations/9999_novelty.py").write_text(NEW_MIGRATION.format(last=last))
    return folder


def rest_while_a_solver_starts(sites):
    """For a second at most. A solver yields to everything else, so a crowd would starve it."""
    deadline = time.monotonic() + 1
    while time.monotonic() < deadline and any(
        started.output.count("Readying the solver") > started.output.count(started.ready_message)
        for started in sites
    ):
        time.sleep(0.02)


def browse_until(done, client, sites):
    """Starts games and loads their tables, with the files that change. Returns the styles seen."""
    seen = set()
    while not done.is_set():
        rest_while_a_solver_starts(sites)
        started = start_as_new_guest(client).raise_for_status()
        table = client.get(f"/games/{started.json()['id']}/").raise_for_status().text
        for address in re.findall(r'"(/static/(?:css/base|js/dom)[^"]+)"', table):
            seen.add("novelty" in client.get(address).raise_for_status().text)
    return seen


@pytest.mark.hosted
def test_a_rolling_upgrade_fails_no_request(tmp_path):
    proxy, done = Nginx(), threading.Event()
    with Postgres() as postgres, ThreadPoolExecutor() as threads:
        shared = {"FREECELL_URL": proxy.url, "FREECELL_PROXY_COUNT": "1"}
        shared |= {"DATABASE_URL": postgres.spare_url, "FREECELL_DATA_DIR": str(tmp_path / "data")}
        with Site(**shared) as first, Site(**shared) as second:
            proxy.stand_before([first, second])
            visitors = [
                threads.submit(browse_until, done, proxy.client("127.0.0.1"), [first, second])
                for _ in "abc"
            ]
            try:
                release = next_release(tmp_path / "release")
                old_styles = re.search(
                    r'"(/static/css/base[^"]+)', proxy.client(None).get("/").text
                )
                for site in (first, second):
                    site.stop()
                    site.root = release
                    site.start()
                    wait_until(lambda running=site: is_healthy(running))
                assert proxy.client(None).get(old_styles[1]).status_code == 200
            finally:
                done.set()
                outcomes = [visitor.exception() or visitor.result() for visitor in visitors]
                proxy.remove()
            assert "Traceback" not in first.output + second.output
    assert outcomes == [{False, True}] * 3


def is_healthy(site):
    with suppress(httpx.TransportError):
        return httpx.get(f"{site.url}/healthz", **LOCAL).is_success
