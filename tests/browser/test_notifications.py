"""Being asked, subscribing, and a push that the service worker shows. No real service is called."""

import json

import pytest
from playwright.sync_api import expect

from accounts.models import PushSubscription
from tests.browser.accessibility import faults
from tests.browser.actions import press, wait_for_the_worker
from tests.browser.conftest import CHROMIUM, QUIET
from tests.browser.script_errors import note_errors
from tests.factories import attempt, make_daily, make_user, win
from tests.push_service import Browser
from tests.servers import need_program

TABLET = {"width": 820, "height": 1180}
# The browser's own prompt and push service. What it has granted and made outlasts a page.
STAND_IN = """(given) => {
  const get = () => localStorage.allowed ?? "default";
  Object.defineProperty(Notification, "permission", { get });
  Notification.requestPermission = async () => (localStorage.allowed = "granted");
  PushManager.prototype.getSubscription = async () => localStorage.earlier && {
    options: { applicationServerKey: new Uint8Array(65).buffer },
    unsubscribe: async () => (localStorage.suffix = "-new"),
  };
  PushManager.prototype.subscribe = async () => {
    const endpoint = given.endpoint + (localStorage.suffix ?? "");
    return { endpoint, toJSON: () => ({ ...given, endpoint }) };
  };
}"""


def test_a_winner_is_asked_once_and_the_account_page_follows_the_browser(new_page, sign_in):
    page = new_page(viewport=TABLET, timezone_id="Europe/Berlin")
    subscription = Browser("https://push.invalid/a").subscription
    page.add_init_script(f"({STAND_IN})({json.dumps(subscription)})")
    page.goto(win(attempt(sign_in(page, "ada"), make_daily())).game.get_absolute_url())
    wait_for_the_worker(page)
    expect(page.get_by_text("Would you like a daily reminder at")).to_be_visible()
    assert page.evaluate("localStorage.allowed") is None
    press(page, "Yes, please")
    page.get_by_role("link", name="Change this").click()
    expect(page.get_by_text("They are on.")).to_be_visible()
    expect(page.get_by_label("Your time zone")).to_have_value("Europe/Berlin")
    assert (8 <= make_user("ada").preferences.remind_at <= 20, faults(page)) == (True, [])

    page.evaluate("localStorage.earlier = 'for another key'")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        page.reload()
    assert PushSubscription.objects.get().endpoint == "https://push.invalid/a-new"

    page.goto("/help/")
    page.evaluate("localStorage.allowed = 'denied'")
    page.goto("/accounts/")
    expect(page.get_by_text("Nothing can reach you")).to_be_visible()
    expect(page.get_by_text("This browser blocks")).to_be_visible()


@pytest.fixture
def whole_chromium(browser):
    """The headless shell has no notifications. This one does, but can look up no other host."""
    alone = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    path = need_program(*CHROMIUM)
    with browser.browser_type.launch(executable_path=path, args=[*QUIET, alone]) as chromium:
        yield chromium


@pytest.mark.slow
def test_the_service_worker_shows_whatever_is_pushed(whole_chromium, server):
    context = whole_chromium.new_context(base_url=server.url, permissions=["notifications"])
    note_errors(context, errors := [])
    page = context.new_page()
    page.goto("/help/")
    wait_for_the_worker(page)
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda update: registrations.extend(update["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    while not registrations:
        page.wait_for_timeout(20)
    to = {"origin": server.url, "registrationId": registrations[0]["registrationId"]}
    sent = {"title": "FreeCell", "body": "Your turn.", "tag": "a", "data": "/daily/"}
    for data in (json.dumps(sent), "not JSON"):
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": data})
    shown = page.evaluate("""async () => {
      const registration = await navigator.serviceWorker.ready;
      let shown = [];
      for (let tries = 0; shown.length < 2 && tries < 100; tries++) {
        await new Promise((resolve) => setTimeout(resolve, 100));
        shown = await registration.getNotifications();
      }
      return shown.map(({ title, body, tag, data }) => ({ title, body, tag, data }));
    }""")
    assert (len(shown), sent in shown, errors) == (2, True, [])

    # Only a real tap lets a worker open or focus a window, so this notes which it asks for.
    asked = context.service_workers[0].evaluate("""async () => {
      const asked = [];
      clients.openWindow = async (url) => asked.push(`open ${url}`);
      const navigate = (url) => asked.push(`focus ${url}`);
      WindowClient.prototype.focus = async () => ({ navigate });
      await openPageOf((await registration.getNotifications({ tag: "a" }))[0]);
      await openPageOf({ data: "/help/", close() {} });
      return asked;
    }""")
    assert asked == [f"open {server.url}/daily/", f"focus {server.url}/help/"]
