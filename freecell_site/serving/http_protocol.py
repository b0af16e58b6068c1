"""Daphne's HTTP protocol, with bounds on how large a request is and how slowly it may come.

Twisted takes in a whole body before the application hears of it, so no middleware could do this.
"""

import re
import time
from typing import Any, ClassVar
from weakref import WeakSet

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from twisted.web.http import HTTPChannel

from core.refusals import (
    AddressTooLong,
    BadContentType,
    HeaderTooLong,
    Overloaded,
    Refusal,
    TooLarge,
    TooSlow,
)
from freecell_site.languages import refusal_outside_django

GRACE_SECONDS = 20
LEAST_BYTES_A_SECOND = 8_000  # on top of that time
# Daphne copies a body into memory as it hands it on, and many could end at the same moment.
MOST_LARGE_BODIES = 20
_LARGE_BYTES = 64 * 1024
_LINGER_SECONDS = 5


class SiteRequest(WebRequest):  # type: ignore[misc]
    _large: ClassVar[WeakSet["SiteRequest"]] = WeakSet()  # those whose bodies are arriving

    def __init__(self, *args: Any) -> None:
        # Django parses forms. Twisted would too, on the event loop and at many times their size.
        super().__init__(*args, parsePOSTFormSubmission=False)
        self._began_at = time.monotonic()
        self._received = 0
        self._is_whole = False
        self._refused_at: float | None = None

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        if self._refused_at is not None:
            return
        # Django fails on a parameter that names its own encoding, as in charset*=x''y.
        if re.search(rb"\*\s*=", b",".join(self.requestHeaders.getRawHeaders(b"Content-Type", []))):
            self._refuse(BadContentType())
        elif length:
            self._check_size(length)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self._refused_at is None:
            self._received += len(data)
            super().handleContentChunk(data)
            self._check_size(self._received)

    def requestReceived(self, *args: Any) -> None:  # noqa: N802
        self._is_whole = True
        self._large.discard(self)
        if self._refused_at is None:
            if self._received:  # a chunked body has no length, and WSGI would read it as empty
                self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % self._received])
            super().requestReceived(*args)
        else:
            self.channel.loseConnection()

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        self._large.discard(self)
        super().connectionLost(reason)

    def check_timeouts(self) -> None:
        """Ends a request that trickles, or that has been refused. Daphne calls it every 2 s."""
        if self._is_whole or self.channel is None:
            return
        now = time.monotonic()
        if self._refused_at is not None:
            if now - self._refused_at > _LINGER_SECONDS:
                self.transport.abortConnection()
        elif now - self._began_at > GRACE_SECONDS + self._received / LEAST_BYTES_A_SECOND:
            self._refuse(TooSlow())

    def _check_size(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse(TooLarge())
        elif size > _LARGE_BYTES and self not in self._large:
            if len(self._large) < MOST_LARGE_BODIES:
                self._large.add(self)
            else:
                self._refuse(Overloaded())

    def _refuse(self, refusal: Refusal) -> None:
        """Answers at once. The rest is read and dropped, as closing now could lose the answer."""
        self._refused_at = time.monotonic()
        self._large.discard(self)
        # Twisted gives a request its path only with its last byte, so that cannot decide this.
        wants_page = b"text/html" in (self.getHeader(b"Accept") or b"")
        self.transport.write(_last_answer(refusal, self, as_page=wants_page))


class SiteChannel(HTTPChannel):
    """A connection that answers a line over 16 KiB, where Twisted would hang up without a word."""

    transport: Any
    totalHeadersSize = 2 * HTTPChannel.MAX_LENGTH  # noqa: N815
    _is_refused = False
    _is_for_api = False

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if not self._is_refused:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def lineReceived(self, line: bytes) -> None:  # noqa: N802
        self._note_path(line)
        super().lineReceived(line)  # type: ignore[no-untyped-call]

    def lineLengthExceeded(self, line: bytes) -> None:  # noqa: N802
        self._note_path(line)
        refusal = HeaderTooLong() if self.requests else AddressTooLong()
        request = self.requests[-1] if self.requests else None
        self.transport.write(_last_answer(refusal, request, as_page=not self._is_for_api))
        self._is_refused = True
        self.setTimeout(_LINGER_SECONDS)  # type: ignore[no-untyped-call]

    def _note_path(self, line: bytes) -> None:
        if not self.requests:  # so this is a request's first line
            self._is_for_api = line.partition(b" ")[2].startswith(b"/api/")


def _last_answer(refusal: Refusal, request: Any, *, as_page: bool) -> bytes:
    """Returns the refusal, in the language of whatever headers of `request` have come."""
    given = request.requestHeaders.getAllRawHeaders() if request else []
    headers = [(name.lower(), values[-1]) for name, values in given]
    scope = {"path": "/" if as_page else "/api/", "headers": headers}
    response = refusal_outside_django(scope, refusal)
    response["Content-Length"], response["Connection"] = len(response.content), "close"
    status = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
    return status.encode() + response.serialize()


class SiteHTTPFactory(HTTPFactory):  # type: ignore[misc]
    protocol = SiteChannel

    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = SiteRequest
        return protocol
