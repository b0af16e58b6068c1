"""Web Push: the services that the site will call, its key for them, and the calls themselves.

The libraries are imported by the first push, so a site that sends none never loads them.
"""

import asyncio
import json
import re
import ssl
import time
from collections.abc import Sequence
from email.utils import parseaddr
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.templatetags.static import static
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import is_same_domain, urlsafe_base64_encode

from accounts.models import PushSubscription
from accounts.notifications.messages import Message

if TYPE_CHECKING:
    from aiohttp import ClientSession

TIMEOUT_SECONDS = 10  # for the whole of a call, however slowly its answer trickles in
_SIGNED_FOR_SECONDS = 12 * 3600
# Far stricter than a URL, so that no parser can find another host in it than the one checked here.
_ENDPOINT = re.compile(r"https://([a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]+)?)/[!$-\[\]-~]*")


class SubscriptionGone(Exception):
    """The browser has ended the subscription."""


class PushRefused(Exception):
    """The service answered, but did not take the push."""


def service_of(endpoint: str) -> str | None:
    """Returns the entry of FREECELL_PUSH_HOSTS that an https endpoint is at, if any."""
    match = _ENDPOINT.fullmatch(endpoint)
    host = match[1].removesuffix(":443") if match else ""
    known = settings.FREECELL_PUSH_HOSTS
    return next((service for service in known if is_same_domain(host, service)), None)


def public_key() -> str:
    """Returns the key with which a browser subscribes."""
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def send(pushes: Sequence[tuple[PushSubscription, Message]]) -> list[Exception | None]:
    """Sends them all at once, and returns the failure of each, or None."""
    return asyncio.run(_send_all(pushes))


async def _send_all(pushes: Sequence[tuple[PushSubscription, Message]]) -> list[Exception | None]:
    import aiohttp

    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=tls_context()),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
    ) as session:
        return await asyncio.gather(*(_try_to_send(session, *push) for push in pushes))


async def _try_to_send(
    session: "ClientSession", device: PushSubscription, message: Message
) -> Exception | None:
    """Posts one push. pywebpush's own call would follow redirects, and read any answer whole."""
    from aiohttp import ClientError
    from yarl import URL

    try:
        async with session.post(
            URL(device.endpoint, encoded=True),
            data=_encrypted(message, device),
            headers=_headers(message, device),
            allow_redirects=False,
        ) as response:
            status = response.status
    except (ClientError, OSError, ValueError) as error:
        return error
    if status in (404, 410):
        return SubscriptionGone()
    return None if 200 <= status < 300 else PushRefused(f"It answered {status}.")


def _encrypted(message: Message, device: PushSubscription) -> bytes:
    """Returns what the service worker will show, in a form that only that browser can read."""
    from pywebpush import WebPusher

    shown = {
        "title": settings.FREECELL_NAME,
        "body": message.text,
        "lang": message.language,
        "icon": static("img/icon-192.png"),
        "tag": message.tag,
        "renotify": True,
        "data": message.path,
    }
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    pusher = WebPusher({"endpoint": device.endpoint, "keys": keys})
    return bytes(pusher.encode(json.dumps(shown, ensure_ascii=False).encode())["body"])


def _headers(message: Message, device: PushSubscription) -> dict[str, str]:
    from py_vapid import Vapid

    claims = {
        "aud": f"https://{urlsplit(device.endpoint).netloc.removesuffix(':443')}",
        "sub": _contact(),
        "exp": int(time.time()) + _SIGNED_FOR_SECONDS,
    }
    seconds_left = (message.expires_at - timezone.now()).total_seconds()
    return {
        **Vapid(_private_key(), conf={"no-strict": True}).sign(claims),
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(int(seconds_left), 0)),
    }


def _contact() -> str:
    """Returns where a service can find whoever runs the site. Apple's refuses localhost."""
    if settings.FREECELL_URL and settings.FREECELL_URL.startswith("https:"):
        return settings.FREECELL_URL
    address = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    return f"mailto:{address.replace('@localhost', '@example.org')}"


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Derives the site's key from SECRET_KEY, so that every process has it and nothing is stored.

    A new secret ends every session, and with them the subscriptions that were for the old key.
    """
    seed = salted_hmac("accounts.push", "VAPID", algorithm="sha256").digest()
    # 31 bytes are always below the curve's order.
    return ec.derive_private_key(int.from_bytes(seed[:31]) + 1, ec.SECP256R1())


@cache
def tls_context() -> ssl.SSLContext:
    return ssl.create_default_context()
