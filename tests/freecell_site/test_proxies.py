import httpx
import pytest
from asgiref.sync import async_to_sync
from websockets.exceptions import InvalidStatus

from freecell_site.serving.proxies import ProxyMiddleware
from tests.servers import LOCAL, Site
from tests.sockets import Socket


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


def test_the_log_names_each_way_in_which_a_proxy_is_wrong_and_only_once(transactional_db):
    other_port = "https://cards.test:8443"
    with (
        Site(FREECELL_URL="https://cards.test", FREECELL_PROXY_COUNT="1") as site,
        httpx.Client(base_url=site.url, headers={"Host": "cards.test"}, **LOCAL) as proxy,
    ):
        proxy.headers["X-Forwarded-For"] = "192.0.2.1"
        assert (proxy.get("/help/").status_code, "WARNING" in site.output) == (200, False)
        for _ in range(2):
            proxy.get("/ws/v1/inbox/", headers={"Sec-WebSocket-Key": "a"})
            proxy.get("/", headers={"X-Forwarded-Proto": "http"})
            proxy.get("/", headers={"X-Forwarded-For": ""})
            proxy.get("/", headers={"Host": "127.0.0.1:8001"})
            with pytest.raises(InvalidStatus):
                Socket(site, "/ws/v1/boards/1/", origin=other_port)
        causes = ["its Upgrade header", "too many redirects", "PROXY_COUNT=1", "Host header"]
        causes.append(other_port)
        assert [site.output.count(cause) for cause in causes] == [1] * 5

        page = proxy.post("/games/new/", headers={"Origin": other_port}).text
        assert (other_port in page, "FREECELL_URL" in page, "expired" in page) == (
            True,
            True,
            False,
        )
        assert (
            "has expired"
            in proxy.post("/games/new/", headers={"Origin": "https://cards.test"}).text
        )
