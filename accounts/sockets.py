"""Who is on a socket. It is closed when their session ends, or their token does."""

from typing import Any

from accounts import tokens
from accounts.signing_in import sessions
from accounts.signing_in.session_cookie import key_in
from accounts.visitors import Visitor
from core.realtime.queries import query
from core.realtime.sockets import CLOSE_SESSION_ENDED, SiteConsumer
from core.realtime.sweeps import Sweep

_SESSIONS = Sweep(10, lambda claims: dict.fromkeys(sessions.ended(claims), CLOSE_SESSION_ENDED))
_TOKENS = Sweep(10, lambda claims: dict.fromkeys(tokens.ended(claims), CLOSE_SESSION_ENDED))


def offered_token(scope: Any) -> str | None:
    """The `Authorization` header, if it is meant as a token."""
    header = b",".join(value for name, value in scope["headers"] if name == b"authorization")
    return text if tokens.is_offered_in(text := header.decode("latin-1")) else None


async def identify(consumer: SiteConsumer) -> Visitor:
    address = (consumer.scope.get("client") or [""])[0]
    if authorization := offered_token(consumer.scope):
        return await _identify_by_token(consumer, authorization, address)
    key = key_in(consumer.scope["cookies"])
    visitor, credentials = await query(sessions.identify, key, address)
    if visitor.user_id or visitor.guest_id:
        consumer.on_end.enter_context(_SESSIONS.checking(credentials, consumer.hang_up))
    return visitor


async def _identify_by_token(consumer: SiteConsumer, authorization: str, address: str) -> Visitor:
    token = await query(tokens.authenticate, authorization)
    # News closes it at once, and the sweep if that was lost. Either can come before it is open.
    hang_up = consumer.hang_up_when_idle
    consumer.subscriptions.add(tokens.topic_of(token.pk), lambda item: hang_up(CLOSE_SESSION_ENDED))
    consumer.on_end.enter_context(_TOKENS.checking(token.pk, hang_up))
    return Visitor(user_id=token.user_id, address=address, by_token=True)
