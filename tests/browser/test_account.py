"""The account's pages and the API's reference, on a phone."""

import httpx
import pytest
from allauth.account.models import EmailConfirmationHMAC
from playwright.sync_api import expect

from accounts import relations
from accounts.mail import addresses
from accounts.notifications.mail import unsubscribe_path
from tests.accounts.test_reset_links import ask
from tests.browser.accessibility import PHONE, faults
from tests.browser.other_engines import webkit
from tests.factories import SESSION_COOKIE, bearer, make_user, session_key
from tests.servers import LOCAL
from tests.sockets import Player


def test_a_picture_is_chosen_and_a_token_made_copied_and_revoked(new_page, sign_in, server):
    page = new_page(viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    ada = sign_in(page, "ada")
    relations.follow(ada, rival := make_user("a-player-with-the-longest-name"))
    relations.follow(rival, ada)
    relations.block(ada, make_user("troll"))
    page.goto("/players/ada/")
    page.get_by_role("link", name="Change your picture").click()
    page.get_by_role("button", name="Robin").click()
    expect(page.locator(".masthead .avatar img[src*=robin]")).to_be_visible()
    page.get_by_text("Players you have blocked").click()
    assert faults(page) == []

    page.get_by_role("link", name="For programmers").click()
    page.get_by_label("What is it for?").fill("W" * 40)
    page.get_by_role("button", name="Make a token").dblclick()
    expect(page.locator("#secret")).to_be_in_viewport()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    headers = bearer(page.evaluate("navigator.clipboard.readText()"))
    me = httpx.get(f"{server.url}/api/v1/me", headers=headers, **LOCAL)
    assert (me.json(), faults(page)) == ({"username": "ada"}, [])

    page.reload()
    expect(page.get_by_text("Last used")).to_be_visible()
    assert (page.locator("#secret").count(), ada.tokens.count()) == (0, 1)
    page.locator("#tokens summary").click()
    expect(page.get_by_text("will stop working at once")).to_be_visible()
    assert (ada.tokens.count(), faults(page)) == (1, [])
    page.get_by_role("button", name="Revoke it").click()
    expect(page.get_by_text("is revoked")).to_be_in_viewport()
    assert (ada.tokens.count(), faults(page, "/inbox/")) == (0, [])


def test_an_open_inbox_shows_a_notice_that_arrives(page, sign_in, server, ben):
    sign_in(page, "ada")
    page.goto("/inbox/")
    expect(page.get_by_text("Nothing yet")).to_be_visible()
    Player(server, ben).http.post(f"{server.url}/players/ada/follow/", data={"follow": "yes"})
    expect(page.get_by_role("link", name="ben started following you.")).to_be_visible()
    expect(page.get_by_role("link", name="Inbox", exact=True)).to_be_visible()


@pytest.mark.slow
def test_the_lesser_pages_are_accessible(new_page, sign_in, root, ada):
    page = new_page(viewport=PHONE)
    address = ada.emailaddress_set.create(email="ada@example.org")
    for_a_guest = [
        ask(root, ada)[0],
        f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/",
        "/accounts/confirm-email/",
        "/accounts/inactive/",
        "/accounts/pair/",
        unsubscribe_path(ada.pk),
        "/accounts/invitation/none/",
        "/accounts/password/reset/done/",
        "/accounts/password/reset/key/done/",
    ]
    found = [fault for path in for_a_guest for fault in faults(page, path)]
    page.goto("/api/v1/docs")
    page.get_by_text("offline-games").click()
    found += faults(page)
    sign_in(page, "ada")
    for_a_player = ["/inbox/", "/accounts/logout/", "/accounts/second-step/app/activate/"]
    assert found + [fault for path in for_a_player for fault in faults(page, path)] == []


@pytest.mark.slow
def test_back_shows_nothing_of_a_player_who_has_signed_out(server, tmp_path):
    """In WebKit, which keeps pages for Back whatever their headers say."""
    addresses.replace(marian := make_user("marian"), "marian@example.org")
    with webkit(tmp_path) as browser:
        browser.go(f"{server.url}/help/")
        browser.run(f"document.cookie = '{SESSION_COOKIE}={session_key(marian)}; path=/'")
        for path in ("/leaderboards/", "/accounts/email/", "/accounts/logout/"):
            browser.go(server.url + path)
            browser.wait_for("document.readyState === 'complete'")
        browser.click("form[data-sign-out] button")
        browser.wait_for("location.pathname === '/'")
        for path in ("/accounts/email/", "/leaderboards/"):
            browser.run("setTimeout(() => history.go(location.pathname === '/' ? -2 : -1))")
            browser.wait_for(f"location.href.endsWith('{path}')")
            browser.wait_for("document.body?.innerText.includes('Sign up')")
            assert "marian" not in browser.run("document.body.innerHTML")
