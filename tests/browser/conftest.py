import socket
from contextlib import contextmanager

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from core.realtime import pubsub
from tests.browser.script_errors import note_errors
from tests.factories import make_user, session_key
from tests.servers import need_program

CHROMIUM = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# A name that leads to loopback, and yet is no secure context, as on a home network.
BY_NAME = f"--host-resolver-rules=MAP {socket.gethostname().partition('.')[0]}.local 127.0.0.1"
# The service worker's downloads are much of a short test's cost. Unless a test is marked `slow`,
# it is installed only once the test waits for it.
HOLD_THE_WORKER = """if (navigator.serviceWorker) {
  const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
  const wanted = new Promise((resolve) => (window.wantTheWorker = resolve));
  navigator.serviceWorker.register = (...given) => wanted.then(() => register(...given));
}"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    # The shell is the same engine without the browser's own windows, and takes half the time.
    chromium = need_program("chromium-headless-shell", *CHROMIUM)
    # Playwright runs an event loop in this thread, which Django takes for async code. Only the
    # test's own set-up is affected: the server is another process.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        patch.setattr(pubsub, "publish", lambda topic, item: None)
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, BY_NAME])


@pytest.fixture
def new_page(browser, server, request):
    """Opens a page for another visitor. A script error on any of them fails the test."""
    contexts, errors, is_quick = [], [], not request.node.get_closest_marker("slow")

    def open_page(**options):
        defaults = {"base_url": server.url, "viewport": {"width": 1280, "height": 800}}
        if is_quick:  # drawing each frame in software is dear
            defaults["reduced_motion"] = "reduce"
        context = browser.new_context(**defaults | options)
        if is_quick:
            context.add_init_script(HOLD_THE_WORKER)
        note_errors(context, errors)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def sign_in(server):
    def sign_in(page, username, **fields):
        user = make_user(username, **fields)
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_key(user)}
        page.context.add_cookies([{**cookie, "url": server.url}])
        return user

    return sign_in


@pytest.fixture
def outage(server):
    """`with outage():` kills the server for a while."""

    @contextmanager
    def outage():
        server.kill()
        try:
            yield
        finally:
            server.start()

    return outage
