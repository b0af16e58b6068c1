"""`deploy/nginx.conf`, on a real nginx, with only its ports and paths changed."""

import json
import ssl
import subprocess

import httpx
import pytest
from websockets.sync.client import connect

from games.access.limits import NEW_GAMES
from tests.servers import ROOT, Server, Site, free_port, need_program

MAIN = """
daemon off; master_process off; pid nginx.pid; error_log stderr notice;
events {}
http {
  client_body_temp_path .; proxy_temp_path .;
  fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  access_log off;
  include site.conf;
}
"""


class Nginx(Server):
    ready_message = "getrlimit"

    def __init__(self):
        self.program, openssl = need_program("nginx"), need_program("openssl")
        super().__init__()
        self.url = f"https://127.0.0.1:{self.port}"
        request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(
            [openssl, *request.split(), *names.split()],
            cwd=self.folder,
            check=True,
            capture_output=True,
        )
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def stand_before(self, site):
        config = (ROOT / "deploy/nginx.conf").read_text()
        for shipped, here in {
            "127.0.0.1:8001": f"127.0.0.1:{site.port}",
            "127.0.0.1:8002": f"127.0.0.1:{free_port()}",  # a process that is down
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/freecell.example.org": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert shipped in config
            config = config.replace(shipped, here)
        (self.folder / "site.conf").write_text(config)
        (self.folder / "nginx.conf").write_text(MAIN)
        self.start()

    def command(self):
        return [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def client(self, address):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, trust_env=False, timeout=30)


@pytest.fixture
def nginx(server):
    proxy = Nginx()
    with Site(FREECELL_URL=proxy.url, FREECELL_PROXY_COUNT="1", FREECELL_RATE_LIMITS="on") as site:
        proxy.stand_before(site)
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
    assert "max-age" in reply.headers["Strict-Transport-Security"]
    address = f"{nginx.url.replace('https', 'wss')}/ws/v1/games/{reply.json()['id']}/"
    headers = {"Cookie": f"sessionid={reply.cookies['sessionid']}", "Origin": nginx.url}
    with connect(address, ssl=nginx.tls, additional_headers=headers, proxy=None) as socket:
        socket.recv()
        socket.send('{"type": "move", "seq": 1, "move": "1a"}')
        assert json.loads(socket.recv())["ack"] == 1

    player.get("/accounts/password/reset/key/1-topsecret/")
    player.get("/help/")
    log = (nginx.folder / "freecell.log").read_text()
    assert "127.0.0.2" in log
    assert "topsecret" not in log
