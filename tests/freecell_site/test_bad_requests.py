"""A request that is too large, too slow or unreadable is refused, and costs nobody else."""

import resource
import socket
import time
from contextlib import ExitStack

import httpx
import psutil
import pytest
from django.test import Client

from freecell_site.serving.http_protocol import MOST_LARGE_BODIES
from tests.factories import client_of
from tests.servers import LOCAL, Site, wait_until

MIB = 2**20
CSRF = {"Cookie": f"csrftoken={'x' * 32}", "X-CSRFToken": "x" * 32}


def begin_upload(site, length):
    line = socket.create_connection(("127.0.0.1", site.port), timeout=20)
    line.sendall(f"POST /import/ HTTP/1.1\r\nHost: localhost\r\n{length}\r\n\r\n".encode())
    return line


def upload(site, megabytes, *, declared, accept="*/*"):
    start = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    parts = [start, *[b"a\n" * (MIB // 2)] * megabytes, b"\r\n--b--\r\n"]
    headers = {**CSRF, "Content-Type": "multipart/form-data; boundary=b", "Accept": accept}
    if declared:
        headers["Content-Length"] = str(sum(map(len, parts)))
    url = f"{site.url}/import/"
    return httpx.post(url, content=iter(parts), headers=headers, timeout=60, **LOCAL)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can cap another process")
def test_a_large_upload_is_refused_within_a_cap_on_memory(transactional_db):
    with Site() as site:
        assert "256 KiB" in upload(site, 2, declared=True).text  # which the importer refuses
        cap = psutil.Process(site.process.pid).memory_info().data + 100 * MIB
        resource.prlimit(site.process.pid, resource.RLIMIT_DATA, (cap, cap))
        page = upload(site, 150, declared=True, accept="text/html")
        assert (page.status_code, "<h1>That is too large" in page.text) == (413, True)
        assert upload(site, 150, declared=False).json()["code"] == "too_large"
        assert httpx.get(f"{site.url}/help/", **LOCAL).status_code == 200
        assert "MemoryError" not in site.output


def test_the_declared_length_is_refused_before_any_of_the_body(server):
    with begin_upload(server, f"Content-Length: {3 * MIB}") as line:
        assert line.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize("characters", [16_400, 60_000])
def test_an_address_or_a_header_that_is_too_long_is_told_so(server, characters):
    filler = "1a" * (characters // 2)
    page = httpx.get(f"{server.url}/analysis/?deal=1&moves={filler}", **LOCAL)
    assert (page.status_code, "<h1>That address is too long" in page.text) == (414, True)
    error = httpx.get(f"{server.url}/api/v1/me?{filler}", **LOCAL)
    assert (error.status_code, error.json()["code"]) == (414, "too_large")
    error = httpx.get(f"{server.url}/api/v1/me", headers={"Cookie": f"a={filler}"}, **LOCAL)
    assert (error.status_code, error.json()["code"]) == (431, "too_large")


def test_the_longest_address_leaves_room_for_headers(server):
    address = f"{server.url}/help/?{'a' * 16_300}"
    assert httpx.get(address, headers={"Cookie": f"a={'b' * 4000}"}, **LOCAL).status_code == 200


def test_only_so_many_large_bodies_arrive_at_once_and_small_ones_pass(server):
    with ExitStack() as lines:
        for _ in range(MOST_LARGE_BODIES):
            lines.enter_context(begin_upload(server, f"Content-Length: {MIB}"))
        wait_until(lambda: upload(server, 1, declared=True).status_code == 503)
        assert upload(server, 0, declared=True).status_code == 400
    wait_until(lambda: upload(server, 1, declared=True).status_code == 400)


def test_a_body_that_trickles_is_ended(transactional_db):
    quick = {
        f"freecell_site.serving.http_protocol.{name}_SECONDS": 0.5 for name in ("GRACE", "_LINGER")
    }
    with Site(quick) as site, begin_upload(site, "Content-Length: 1000") as line:

        def trickle():
            for _ in range(200):
                line.sendall(b"a")
                time.sleep(0.1)

        with pytest.raises(ConnectionError):
            trickle()


@pytest.mark.parametrize("path", ["/games/new/", "/accounts/login/", "/api/v1/games"])
@pytest.mark.parametrize(
    "kind",
    [
        "application/x-www-form-urlencoded; charset=utf-16",
        "multipart/form-data; boundary=b; charset=hex",
        "multipart/form-data; boundary=b; charset=unicode_escape",
        "text/plain; charset*=unknown''%41",
    ],
)
def test_a_form_in_another_charset_is_told_so(server, path, kind):
    headers = {**CSRF, "Content-Type": kind}
    reply = httpx.post(server.url + path, content="deal=1", headers=headers, **LOCAL)
    assert (reply.status_code, "Send forms in UTF-8" in reply.text) == (400, True)


def test_json_with_a_needless_charset_is_still_read(db, client):
    kind = "application/json; charset=iso-8859-1"
    assert client.post("/api/v1/games", {"deal": 1}, content_type=kind).status_code == 201


def test_a_body_that_comes_in_chunks_is_read_whole(server):
    chunks, headers = iter([b'{"deal"', b": 617}"]), {**CSRF, "Content-Type": "application/json"}
    reply = httpx.post(f"{server.url}/api/v1/games", content=chunks, headers=headers, **LOCAL)
    assert reply.json()["deal"] == 617


def test_a_form_sent_to_the_api_is_not_json(server):
    reply = httpx.post(f"{server.url}/api/v1/games", files={"a": b"1"}, headers=CSRF, **LOCAL)
    assert reply.json()["reason"] == "not_json"


@pytest.mark.parametrize(
    "path",
    [
        "games/game/%00/change/",
        "games/game/%00/history/",
        "accounts/token/%00/change/",
        "games/game/?q=%00",
        "accounts/user/?q=%00",
        "games/result/?kind__exact=%00",
    ],
)
def test_a_nul_in_an_admin_address_is_no_fault(root, path):
    assert client_of(root).get(f"/admin/{path}").status_code in (200, 302, 400, 404)


def test_nor_is_one_among_the_chosen_rows(root):
    chosen = {"action": "revoke", "_selected_action": ["\0"], "reason": "None"}
    assert client_of(root).post("/admin/accounts/token/", chosen).status_code in (302, 400)


def test_a_client_cannot_choose_the_root_of_a_pages_links(server):
    page = httpx.get(f"{server.url}/help/", headers={"Daphne-Root-Path": "//other.test"}, **LOCAL)
    assert (page.status_code, "other.test" in page.text) == (200, False)


def test_a_strangers_prefetch_is_served(db):
    assert Client().get("/help/", headers={"Sec-Purpose": "prefetch"}).status_code == 200
