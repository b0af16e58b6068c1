import pytest
from asgiref.sync import async_to_sync

from freecell_site.proxies import ProxyMiddleware


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "1.1.1.1", "9.9.9.9"),
        (1, "1.1.1.1, 2.2.2.2", "2.2.2.2"),
        (2, "1.1.1.1, 2.2.2.2, 3.3.3.3", "2.2.2.2"),
        (2, "3.3.3.3", "9.9.9.9"),
        (1, "not an address", "9.9.9.9"),
    ],
)
def test_only_what_trusted_proxies_added_is_believed(settings, proxies, header, address):
    async def application(scope, receive, send):
        return scope["client"][0]

    settings.FREECELL_PROXY_COUNT = proxies
    scope = {
        "type": "http",
        "client": ["9.9.9.9", 1],
        "headers": [(b"x-forwarded-for", header.encode())],
    }
    assert async_to_sync(ProxyMiddleware(application).__call__)(scope, None, None) == address
