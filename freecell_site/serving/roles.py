"""What a process serves, by its role. One that has no role serves everything."""

import logging
from enum import StrEnum
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from core.limits import MOST_WAITING
from core.refusals import WrongRole
from freecell_site.languages import refusal_outside_django
from freecell_site.routing import sockets
from freecell_site.serving import health, metrics, static_files
from freecell_site.serving.origins import refuse_socket
from freecell_site.serving.proxies import ProxyMiddleware
from freecell_site.serving.queue import Application, RequestQueue, send_response

logger = logging.getLogger(__name__)

# The queue runs only a few at once. The rest are for requests that wait, as for the solver.
PAGE_THREADS = MOST_WAITING + 8
START_SECONDS = 15
ANSWER_SECONDS = 30  # reached only if the database has stopped answering


class Role(StrEnum):
    WEB = "web"
    PLAY = "play"
    WORKER = "worker"


def application_for(role: Role | None) -> Application:
    """Returns the ASGI application of a process with that role."""
    django = get_wsgi_application()

    def in_threads(count: int) -> Any:
        # With a bound on what it may send, a thread would wait for ever for a client that has left.
        return WSGIMiddleware(django, workers=count, send_queue_size=0)  # type: ignore[arg-type]

    pages = RequestQueue(
        in_threads(PAGE_THREADS),
        refusal_outside_django,
        start_seconds=START_SECONDS,
        answer_seconds=ANSWER_SECONDS,
    )
    # These go on while pages are stuck, so a monitor has its answer and a 503 has its styles.
    probes = RequestQueue(
        in_threads(2),
        lambda scope, refusal: health.no_answer(),
        start_seconds=2,
        answer_seconds=health.ANSWER_SECONDS,
    )
    scrapes = RequestQueue(in_threads(1), refusal_outside_django, start_seconds=2, answer_seconds=8)
    files = static_files.application()

    async def http(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] == health.PATH:
            await probes(scope, receive, send)
        elif scope["path"] == metrics.PATH:
            await scrapes(scope, receive, send)
        elif scope["path"].startswith(settings.STATIC_URL):
            await files(scope, receive, send)
        elif role in (None, Role.WEB) or scope["path"].startswith("/ws/"):
            await pages(scope, receive, send)  # which explain a socket that lost its Upgrade header
        else:
            _report_misrouted(role, "pages", Role.WEB)
            await send_response(refusal_outside_django(scope, WrongRole()), send)

    async def websocket(scope: Any, receive: Any, send: Any) -> None:
        if role in (None, Role.PLAY):
            await sockets(scope, receive, send)
        else:
            _report_misrouted(role, "/ws/", Role.PLAY)
            await refuse_socket(scope, receive, send)

    return ProxyMiddleware(ProtocolTypeRouter({"http": http, "websocket": websocket}))


def _report_misrouted(role: Role | None, what: str, right_role: Role) -> None:
    logger.warning(
        "This process has --role %s. Have the proxy send %s to one with --role %s.",
        role,
        what,
        right_role,
    )
