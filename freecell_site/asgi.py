"""The ASGI application: pages and the API, and the sockets."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
pages = get_asgi_application()  # sets Django up, which the imports below need

from channels.routing import ProtocolTypeRouter  # noqa: E402

from freecell_site.proxies import ProxyMiddleware  # noqa: E402
from freecell_site.routing import sockets  # noqa: E402

application = ProxyMiddleware(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
