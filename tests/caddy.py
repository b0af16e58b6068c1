"""A real Caddy with the shipped Caddyfile, for `localhost`, whose certificate it makes itself."""

import os
import ssl
from contextlib import suppress

import httpx

from tests.servers import ROOT, Server, free_port, need_program, wait_until

# It calls no other host, listens only on loopback, and leaves this machine's trust store alone.
CONFINED = """admin off
local_certs
skip_install_trust
ocsp_stapling off
default_bind 127.0.0.1
auto_https disable_redirects
http_port {}
"""


class Caddy(Server):
    ready_message = "certificate obtained successfully"

    def __init__(self):
        self.program = need_program("caddy")
        super().__init__()
        self.domain = f"localhost:{self.port}"
        self.url = f"https://{self.domain}"
        homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(self.folder))
        self.options["env"] = {"PATH": os.environ["PATH"], "DOMAIN": self.domain, **homes}

    def stand_before(self, site):
        config = (ROOT / "deploy/small/Caddyfile").read_text()
        for shipped, here in {
            "admin off\n": CONFINED.format(free_port()),
            "site:8000": f"127.0.0.1:{site.port}",
            "lb_try_duration 30s": "lb_try_duration 10ms",
        }.items():
            assert config.count(shipped) == 1
            config = config.replace(shipped, here)
        (self.folder / "Caddyfile").write_text(config)
        self.start()
        authority = self.folder / "caddy/pki/authorities/local/root.crt"
        self.tls = ssl.create_default_context(cafile=authority)
        wait_until(self._has_its_certificate)

    def _has_its_certificate(self):
        with suppress(httpx.ConnectError), self.client("127.0.0.1") as client:
            return client.get("/static/")

    def command(self):
        return [self.program, "run", "--config", "Caddyfile", "--adapter", "caddyfile"]

    def client(self, address):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, trust_env=False, timeout=30)
