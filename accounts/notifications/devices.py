"""Push subscriptions. Each belongs to the session that made it, and lasts no longer."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, cast

from cryptography.hazmat.primitives.asymmetric import ec
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from accounts.models import PushSubscription, User
from accounts.notifications import push
from accounts.refusals import (
    BadPushKey,
    BadPushSecret,
    EndpointTooLong,
    ForeignEndpoint,
    KeyNotBase64,
    KeyNotOnCurve,
    NoSuchSubscription,
    TooManySubscriptions,
)
from accounts.signing_in import sessions
from accounts.visitors import Visitor
from core.database import one_at_a_time
from core.ids import is_id
from core.limits import Allowance
from core.words import gettext_noop

MOST_DEVICES = 10
NEW_SUBSCRIPTIONS = Allowance(gettext_noop("push subscriptions"), per_player=20, per_address=120)

_BASE64URL = re.compile(r"[A-Za-z0-9_-]*={0,2}")
_KEY_BYTES, _SECRET_BYTES = 65, 16
_CHECKED_AT_ONCE = 500


def subscribe(request: HttpRequest, endpoint: str, p256dh: str, auth: str) -> PushSubscription:
    """Stores a browser's subscription, and takes it from any account that had it before."""
    if len(endpoint) > PushSubscription.LONGEST_ENDPOINT:
        raise EndpointTooLong(most=PushSubscription.LONGEST_ENDPOINT)
    if not push.service_of(endpoint):
        raise ForeignEndpoint
    fields = {
        "p256dh": _checked_key(p256dh),
        "auth": _checked_secret(auth),
        **sessions.stamp_of(request),
    }
    NEW_SUBSCRIPTIONS.spend(Visitor.of(request))
    user = cast(User, request.user)
    with one_at_a_time("push subscriptions"):
        _delete_lapsed(user.push_subscriptions.all())
        if user.push_subscriptions.exclude(endpoint=endpoint).count() >= MOST_DEVICES:
            raise TooManySubscriptions(most=MOST_DEVICES)
        # Deleted, not moved, so that what is waiting for the other account cannot follow it.
        PushSubscription.objects.filter(endpoint=endpoint).exclude(user=user).delete()
        return user.push_subscriptions.update_or_create(endpoint=endpoint, defaults=fields)[0]


def unsubscribe(user: User, subscription_id: str) -> None:
    found = user.push_subscriptions.filter(pk=subscription_id)
    if not (is_id(subscription_id) and found.exists()):
        raise NoSuchSubscription
    found.delete()


def live(subscriptions: Iterable[PushSubscription]) -> list[PushSubscription]:
    """Leaves out those whose session a sign-out, an expiry, a new password or a ban has ended."""
    held = {
        device: sessions.Credentials(device.session_key, device.user_id, device.password_mark)
        for device in subscriptions
    }
    ended = sessions.ended(held.values())
    return [device for device, credentials in held.items() if credentials not in ended]


def end_with_session(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    """Deletes the subscriptions of a device that signs out."""
    if user and user.pk:
        user.push_subscriptions.filter(session_key=request.session.session_key).delete()


def keep_through_new_password(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Keeps the subscription of the one device that stays signed in, under a new session key."""
    own = user.push_subscriptions.filter(session_key=sessions.key_in(request.COOKIES))
    own.update(**sessions.stamp_of(request))


def forget_lapsed() -> None:
    """Deletes the subscriptions whose sessions have ended. Nothing is sent to them meanwhile."""
    ids = list(PushSubscription.objects.values_list("pk", flat=True))
    for first in range(0, len(ids), _CHECKED_AT_ONCE):
        _delete_lapsed(
            PushSubscription.objects.filter(pk__in=ids[first : first + _CHECKED_AT_ONCE])
        )


def _delete_lapsed(subscriptions: QuerySet[PushSubscription]) -> None:
    for device in set(subscriptions) - set(live(subscriptions)):
        # Unless a new session has subscribed with it since.
        PushSubscription.objects.filter(pk=device.pk, session_key=device.session_key).delete()


def _checked_key(text: str) -> str:
    point = _decoded(text, "p256dh")
    if len(point) != _KEY_BYTES:
        raise BadPushKey(length=_KEY_BYTES)
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise KeyNotOnCurve from None
    return urlsafe_base64_encode(point)


def _checked_secret(text: str) -> str:
    secret = _decoded(text, "auth")
    if len(secret) != _SECRET_BYTES:
        raise BadPushSecret(length=_SECRET_BYTES)
    return urlsafe_base64_encode(secret)


def _decoded(text: str, name: str) -> bytes:
    if _BASE64URL.fullmatch(text):  # the decoder would pass over any other character
        with suppress(ValueError):
            return urlsafe_base64_decode(text)
    raise KeyNotBase64(key=name)
