"""A mail server on loopback."""

import socketserver
import threading

import pytest

from freecell_site import settings as site_settings


class Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"421 down\r\n" if self.server.is_down else b"220 ready\r\n")
        for line in self.rfile:
            if self.server.refused and line.upper().startswith(self.server.refused):
                self.wfile.write(b"554 never\r\n")
                continue
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.received.append(b"".join(iter(self.rfile.readline, b".\r\n")).decode())
            status = 550 if b"<nobody@" in line else 450 if b"<later@" in line else 250
            self.wfile.write(b"%d so\r\n" % status)


@pytest.fixture
def smtp(settings):
    with socketserver.TCPServer(("127.0.0.1", 0), Conversation) as server:
        server.is_down, server.refused, server.received = False, None, []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.EMAIL_BACKEND = "accounts.mail.outbox.OutboxBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.ACCOUNT_RATE_LIMITS = site_settings.MAIL_LIMITS
        yield server
        server.shutdown()
