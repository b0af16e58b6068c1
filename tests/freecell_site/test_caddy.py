"""The small compose file's settings and its Caddyfile, on a real Caddy."""

import json

import httpx
import pytest
import yaml
from websockets.sync.client import connect

from games.limits import NEW_GAMES
from tests.caddy import Caddy
from tests.factories import SESSION_COOKIE, bearer, session_key
from tests.freecell_site.test_metrics import figures
from tests.freecell_site.test_nginx import start_as_new_guest
from tests.servers import LOCAL, ROOT, Site, wait_until


@pytest.fixture
def caddy():
    proxy = Caddy()
    yield proxy
    proxy.remove()


def settings_of_the_small_site(domain):
    """What the compose file gives the site when only DOMAIN is set."""
    services = yaml.safe_load((ROOT / "deploy/small/compose.yaml").read_text())["services"]
    return {
        name: value.partition("${")[0] + domain * ("${DOMAIN" in value)
        for name, value in services["site"]["environment"].items()
    }


def test_behind_caddy(caddy, transactional_db, root):
    """Limits go by the client's true address, a game is played, and nothing logs a key."""
    settings = settings_of_the_small_site(caddy.domain)
    settings |= {"FREECELL_RATE_LIMITS": "on", "FREECELL_METRICS_TOKEN": "sesame"}
    with Site(**settings | {"FREECELL_LOG_LEVEL": "info"}) as site:
        caddy.stand_before(site)
        player, flooder = caddy.client("127.0.0.3"), caddy.client("127.0.0.2")
        statuses = [
            start_as_new_guest(flooder, **{"X-Forwarded-For": f"192.0.2.{number}"}).status_code
            for number in range(NEW_GAMES.per_address + 1)
        ]
        assert statuses == [201] * NEW_GAMES.per_address + [429]

        def scrape():
            return figures(httpx.get(f"{site.url}/metrics", headers=bearer("sesame"), **LOCAL))

        started = start_as_new_guest(player)
        with connect(
            f"wss://{caddy.domain}/ws/v1/games/{started.json()['id']}/",
            ssl=caddy.tls,
            origin=caddy.url,
            additional_headers={"Cookie": f"{SESSION_COOKIE}={started.cookies[SESSION_COOKIE]}"},
            proxy=None,
        ) as table:
            table.send('{"type": "move", "seq": 1, "move": "1a"}')
            table.send('{"type": "hint", "seq": 2}')
            assert [json.loads(table.recv(30)).get("ack") for _ in range(4)] == [None, 1, 2, None]
            counted = scrape()
        assert counted["freecell_sockets", "PlayConsumer"] == 1
        assert [counted[f"freecell_{what}_seconds_count",] for what in ("move", "hint")] == [2, 1]
        wait_until(lambda: scrape()["freecell_sockets", "PlayConsumer"] == 0)

        player.cookies = {SESSION_COOKIE: session_key(root)}
        assert "It passes your address on: 127.0.0.3." in player.get("/admin/").text
        player.get("/accounts/invitation/topsecret/")
        assert "INFO pages: admin:index: 200 in" in site.output
        assert not any(text in site.output for text in ("topsecret", "127.0.0.3", "Traceback"))

        site.stop()
        assert player.get("/accounts/invitation/topsecret/").status_code == 502
        wait_until(lambda: "http.log.error" in caddy.output)
        assert "topsecret" not in caddy.output
