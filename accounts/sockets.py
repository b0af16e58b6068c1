"""Who is on a socket. It is closed when their session ends."""

from django.conf import settings

from accounts import sessions
from accounts.visitors import Visitor
from core.live.queries import query
from core.live.sockets import CLOSE_SESSION_ENDED, SiteConsumer
from core.live.sweeps import Sweep

_SESSIONS = Sweep(10, lambda claims: dict.fromkeys(sessions.ended(claims), CLOSE_SESSION_ENDED))


async def identify(consumer: SiteConsumer) -> Visitor:
    key = consumer.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
    address = (consumer.scope.get("client") or [""])[0]
    visitor, credentials = await query(sessions.identify, key, address)
    if visitor.user_id or visitor.guest_id:
        consumer.on_end.enter_context(_SESSIONS.checking(credentials, consumer.hang_up))
    return visitor
