"""A real nginx with `deploy/nginx.conf`, of which only the ports and paths are changed."""

import base64
import hashlib
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from tests.servers import ROOT, Server, Site, free_port, need_program

MAIN = """
daemon off; master_process off; pid nginx.pid; error_log stderr notice;
events { worker_connections 4096; }
http {
  client_body_temp_path .; proxy_temp_path .;
  fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  access_log off;
  include site.conf;
}
"""


def has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


class Nginx(Server):
    ready_message = "getrlimit"

    def __init__(self, scheme="https"):
        self.program, openssl = need_program("nginx"), need_program("openssl")
        super().__init__()
        self.url = f"{scheme}://127.0.0.1:{self.port}"
        request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(
            [openssl, *request.split(), *names.split()],
            cwd=self.folder,
            check=True,
            capture_output=True,
        )
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def stand_before(self, web, play=()):
        """Takes up to two sites for pages and two for sockets. The file's other ports are down."""
        ports = [
            port
            for sites in (web, play)
            for port in [*(site.port for site in sites), free_port(), free_port()][:2]
        ]
        config = (ROOT / "deploy/nginx.conf").read_text()
        second = "[::1]" if has_ipv6() else "127.0.0.9"
        for shipped, here in {
            **{f"127.0.0.1:{8001 + at} ": f"127.0.0.1:{port} " for at, port in enumerate(ports)},
            " ssl http2": " ssl http2" if self.url.startswith("https") else "",
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen [::]:80": f"listen {second}:{free_port()}",
            "listen [::]:443": f"listen {second}:{self.port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/freecell.example.org": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert shipped in config
            config = config.replace(shipped, here)
        (self.folder / "site.conf").write_text(config)
        (self.folder / "nginx.conf").write_text(MAIN)
        self.start()

    def key_hash(self):
        """By which Chromium can be told to accept its certificate."""
        command = [
            need_program("openssl"),
            "pkey",
            "-in",
            "privkey.pem",
            "-pubout",
            "-outform",
            "der",
        ]
        key = subprocess.run(command, cwd=self.folder, check=True, capture_output=True).stdout
        return base64.b64encode(hashlib.sha256(key).digest()).decode()

    def command(self):
        return [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def client(self, address):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, trust_env=False, timeout=30)


class Roles:
    """A site of one process for each role, behind nginx, over http. Needs PostgreSQL and Redis."""

    def __init__(self, constants=None, **changes):
        self.proxy = Nginx("http")
        self.url = self.proxy.url
        self.sites = self.web, self.play, self.worker = [
            Site(constants, ["--role", role], FREECELL_PROXY_COUNT="1", **changes)
            for role in ("web", "play", "worker")
        ]

    def start(self):
        """Starts those that are not running."""
        with ThreadPoolExecutor() as threads:
            list(threads.map(Site.start, [site for site in self.sites if not site.is_running]))

    def __enter__(self):
        self.start()
        self.proxy.stand_before([self.web], [self.play])
        return self

    def __exit__(self, *exception):
        for server in [self.proxy, *self.sites]:
            server.remove()
