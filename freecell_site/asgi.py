"""The ASGI application: pages and the API, and the sockets."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
django.setup(set_prefix=False)  # which the imports below need

from channels.routing import ProtocolTypeRouter  # noqa: E402

from freecell_site.handler import PageHandler  # noqa: E402
from freecell_site.routing import sockets  # noqa: E402
from freecell_site.serving.proxies import ProxyMiddleware  # noqa: E402

pages = PageHandler()
application = ProxyMiddleware(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
