"""Mail to a server that wants TLS and a sign-in, set up by `EMAIL_URL` alone."""

import base64
import socketserver
import ssl
import subprocess
import threading
from contextlib import suppress
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured

from accounts.mail import outbox
from accounts.models import Mail
from freecell_site import environment
from tests.accounts.visits import sign_up
from tests.servers import need_program

pytestmark = pytest.mark.django_db

USER, PASSWORD = "cards+site@example.org", "$p@ss:w/o?r#d %41+[&]\\'\""
each_scheme = pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl", "smtps"])


class Conversation(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError):  # the client has refused the certificate
            if self.server.is_tls_at_once:
                self.start_tls()
            self.say("220 ready")
            while line := self.read():
                self.answer(*line.split())
        self.request.close()

    def answer(self, verb, *words):
        match verb.upper():
            case "EHLO":
                offers_tls = self.server.offers_tls and not self.is_secure
                self.say("250-hello", *["250-STARTTLS"] * offers_tls, "250 AUTH PLAIN")
            case "STARTTLS":
                self.say("220 go on")
                self.start_tls()
            case "AUTH":
                _, user, password = base64.b64decode(words[1]).decode().split("\0")
                self.server.sign_ins.append((user, password, self.is_secure))
                self.say("235 welcome" if (user, password) == (USER, PASSWORD) else "535 wrong")
            case "DATA":
                self.say("354 go on")
                self.server.received.append("".join(iter(self.read, ".\r\n")))
                self.say("250 taken")
            case _:
                self.say("250 so")

    @property
    def is_secure(self):
        return isinstance(self.request, ssl.SSLSocket)

    def start_tls(self):
        self.request = self.server.tls.wrap_socket(self.request, server_side=True)

    def read(self):
        with self.request.makefile("rb", buffering=0) as stream:
            return stream.readline().decode()

    def say(self, *lines):
        self.request.sendall("".join(f"{line}\r\n" for line in lines).encode())


@pytest.fixture
def send_through(client, settings, monkeypatch, tmp_path):
    """Signs up and sends the link. Returns the mail server, with what it was given."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"

    def send(scheme, *, password=PASSWORD, name="IP:127.0.0.1", is_trusted=True, offers_tls=True):
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        files = ["-addext", f"subjectAltName={name}", "-keyout", key, "-out", certificate]
        subprocess.run(
            [need_program("openssl"), *request.split(), *files], check=True, capture_output=True
        )
        if is_trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        with socketserver.TCPServer(("127.0.0.1", 0), Conversation) as server:
            server.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            server.tls.load_cert_chain(certificate, key)
            server.is_tls_at_once, server.offers_tls = scheme != "smtp+tls", offers_tls
            server.sign_ins, server.received = [], []
            account = f"{quote(USER, safe='')}:{quote(password, safe='')}"
            url = f"{scheme}://{account}@127.0.0.1:{server.server_address[1]}"
            monkeypatch.setitem(environment.env.ENVIRON, "EMAIL_URL", url)
            for setting, value in environment.email().items():
                setattr(settings, setting, value)
            sign_up(client, email="marian@example.org")
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            outbox.send_mail.run_due()
            server.shutdown()
        return server

    return send


@each_scheme
def test_it_signs_in_under_tls_with_any_punctuation_and_sends(send_through, scheme):
    server = send_through(scheme)
    assert server.sign_ins == [(USER, PASSWORD, True)]
    (mail,) = server.received
    assert ("/confirm-email/" in mail, Mail.objects.count()) == (True, 0)


@each_scheme
@pytest.mark.parametrize("fault", [{"is_trusted": False}, {"name": "DNS:mail.example.org"}])
def test_a_bad_certificate_gets_no_password_and_the_mail_waits(send_through, caplog, scheme, fault):
    server = send_through(scheme, **fault)
    assert server.sign_ins == server.received == []
    assert "certificate verify failed" in caplog.text
    assert outbox.server_failure().is_waiting


def test_a_server_that_offers_no_starttls_gets_no_password(send_through):
    server = send_through("smtp+tls", offers_tls=False)
    assert server.sign_ins == server.received == []
    assert outbox.server_failure()


def test_a_wrong_password_is_the_servers_fault_and_is_not_logged(send_through, client, caplog):
    assert send_through("smtp+ssl", password="hunter2").received == []
    assert ("535" in caplog.text, "hunter2" in caplog.text) == (True, False)
    page = client.get("/accounts/email/").text
    assert ("could not be sent." in page, "Check the address" in page) == (True, False)


@pytest.mark.parametrize(
    ("password", "words"),
    [
        *((f"25{mark}hunter2", "percent-encoded") for mark in "#/?"),
        ("hunter2#", "percent-encoded"),
        ("hunter2ä", "ASCII"),
        ("hunter2%C3%A4", "ASCII"),
    ],
)
def test_a_password_that_could_never_work_stops_the_start(monkeypatch, password, words):
    monkeypatch.setitem(
        environment.env.ENVIRON, "EMAIL_URL", f"smtp+tls://ada:{password}@127.0.0.1"
    )
    with pytest.raises(ImproperlyConfigured, match=words) as refusal:
        environment.email()
    assert "hunter2" not in str(refusal.value)
