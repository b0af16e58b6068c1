"""HTTP for the benchmarks. A client library would use more CPU than the server does."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from django.conf import settings

_TOKEN = "x" * 32


class Reply(NamedTuple):
    status: int
    head: str
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)

    def header(self, start: str) -> str:
        """Returns the rest of the header line that begins with `start`, up to any semicolon."""
        return self.head.partition(f"\r\n{start}")[2].split("\r\n")[0].split(";")[0]


@dataclass
class Browser:
    """A visitor with a session, who makes a connection for each request, as nginx does."""

    url: str
    key: str = ""
    address: str = "127.0.0.1"
    language: str = "en-GB,en;q=0.9"

    async def get(self, path: str) -> Reply:
        return await self._ask("GET", path)

    async def post(self, path: str, **fields: Any) -> Reply:
        if path.startswith("/api/"):
            return await self._ask("POST", path, "application/json", json.dumps(fields))
        return await self._ask("POST", path, "application/x-www-form-urlencoded", urlencode(fields))

    async def _ask(self, method: str, path: str, kind: str = "text/plain", body: str = "") -> Reply:
        site, cookie = urlsplit(self.url), settings.SESSION_COOKIE_NAME
        reader, writer = await asyncio.open_connection(
            site.hostname, site.port, local_addr=(self.address, 0)
        )
        session = f"; {cookie}={self.key}" if self.key else ""
        writer.write(
            f"{method} {path} HTTP/1.0\r\nHost: {site.netloc}\r\nContent-Type: {kind}\r\n"
            f"Cookie: csrftoken={_TOKEN}{session}\r\nX-CSRFToken: {_TOKEN}\r\n"
            f"Accept-Language: {self.language}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        try:
            head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
        reply = Reply(int(head.split()[1]), head.decode(), content)
        self.key = reply.header(f"Set-Cookie: {cookie}=") or self.key
        return reply


def address_of(index: int) -> str:
    """Returns a loopback address for each index. All of 127.0.0.0/8 is loopback on Linux."""
    return f"127.1.{index // 250}.{index % 250 + 1}"
