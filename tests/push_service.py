"""A push service on loopback, over TLS, and the browsers behind it.

It checks each signature and decrypts each push from RFC 8292 and RFC 8291, without the libraries
that the site sends with.
"""

import datetime as dt
import json
import re
import secrets
import ssl
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode

CURVE = ec.SECP256R1()


def make_certificate(path):
    """Writes a key and a certificate for 127.0.0.1 that signs itself, valid at any likely date."""
    key, name = ec.generate_private_key(CURVE), x509.Name.from_rfc4514_string("CN=push")
    valid = (dt.datetime(2000, 1, 1, tzinfo=dt.UTC), dt.datetime(2200, 1, 1, tzinfo=dt.UTC))
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *valid)
    certificate = builder.add_extension(names, critical=False).sign(key, SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(secret + certificate.public_bytes(pem))
    return path


class Browser:
    """One subscription's keys, and what it has been sent."""

    def __init__(self, endpoint):
        self._key, self._secret = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        self._point = self._key.public_key().public_bytes(*form)
        keys = {"p256dh": encode(self._point), "auth": encode(self._secret)}
        self.subscription = {"endpoint": endpoint, "keys": keys}
        self.pushes = []

    @property
    def texts(self):
        return [push["body"] for push in self.pushes]

    def decrypt(self, body):
        salt, senders_point, record = body[:16], body[21:86], body[86:]
        sender = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, senders_point)
        info = b"WebPush: info\0" + self._point + senders_point
        seed = HKDF(SHA256(), 32, self._secret, info).derive(self._key.exchange(ec.ECDH(), sender))
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(seed)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(seed)
        return json.loads(AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")[:-1])


def verified_claims(authorization):
    """Returns a VAPID header's claims, with its public key as "k"."""
    signed, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+),k=(.+)", authorization).groups()
    halves = map(int.from_bytes, (decode(signature)[:32], decode(signature)[32:]))
    signer = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decode(key))
    signer.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
    return {**json.loads(decode(signed.split(".")[1])), "k": key}


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(OSError):  # the site has hung up
            super().handle()

    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        service.calls.append(self.path)
        if service.hangs:
            service.closing.wait()
            return
        time.sleep(service.delay)
        claims = verified_claims(self.headers["Authorization"])
        assert claims["aud"] == f"https://{service.host}"
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert self.headers["Content-Encoding"] == "aes128gcm"
        if service.status == 201:
            browser = service.browsers[self.path]
            about = {"claims": claims, "ttl": int(self.headers["TTL"]), "at": time.monotonic()}
            browser.pushes.append(browser.decrypt(body) | about)
        self.send_response(service.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        while service.never_ends:
            self.wfile.write(b"and so on" * 1000)

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, certificate, delay=0):
        super().__init__(("127.0.0.1", 0), _Handler)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate)
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.host = f"127.0.0.1:{self.server_port}"
        self.delay, self.status, self.hangs, self.never_ends = delay, 201, False, False
        self.browsers, self.calls, self.closing = {}, [], threading.Event()

    def new_browser(self):
        path = f"/send?token={secrets.token_urlsafe()}%2b"  # as Edge's are, and not to be rewritten
        self.browsers[path] = Browser(f"https://{self.host}{path}")
        return self.browsers[path]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()
