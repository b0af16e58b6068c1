"""Finding who is on a socket, and closing it when their session or token ends."""

from typing import Any

from accounts.access import tokens
from accounts.signing_in import sessions
from accounts.signing_in.sessions import key_in
from accounts.visitors import Visitor
from core.realtime.queries import query
from core.realtime.sockets import CLOSE_SESSION_ENDED, BaseConsumer
from core.realtime.sweeps import Sweep

SESSION_CHECK = Sweep(10, lambda claims: dict.fromkeys(sessions.ended(claims), CLOSE_SESSION_ENDED))
TOKEN_CHECK = Sweep(10, lambda claims: dict.fromkeys(tokens.ended(claims), CLOSE_SESSION_ENDED))


def offered_token(scope: Any) -> str | None:
    """Returns the `Authorization` header, if it is meant as a token."""
    values = (value for name, value in scope["headers"] if name == b"authorization")
    header = b",".join(values).decode("latin-1")
    return header if tokens.is_offered_in(header) else None


async def identify(consumer: BaseConsumer) -> Visitor:
    """Returns who is connecting, and has the socket closed when their session or token ends.

    Call it in `connect`. It raises a `Refusal` for a bad token, or while the database is down.
    """
    address = (consumer.scope.get("client") or [""])[0]
    if authorization := offered_token(consumer.scope):
        return await _identify_by_token(consumer, authorization, address)
    key = key_in(consumer.scope["cookies"])
    visitor, credentials = await query(sessions.identify, key, address)
    if visitor.user_id or visitor.guest_id:
        consumer.on_end.enter_context(SESSION_CHECK.checking(credentials, consumer.hang_up))
    return visitor


async def _identify_by_token(consumer: BaseConsumer, authorization: str, address: str) -> Visitor:
    token = await query(tokens.authenticate, authorization)
    # A message closes it at once, and the check if that was lost. Either can come before it opens.
    hang_up = consumer.hang_up_when_idle
    consumer.subscriptions.add(tokens.topic_of(token.pk), lambda _: hang_up(CLOSE_SESSION_ENDED))
    consumer.on_end.enter_context(TOKEN_CHECK.checking(token.pk, hang_up))
    return Visitor(user_id=token.user_id, address=address, by_token=True)
