"""Each way in that needs no password, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from accounts.mail import addresses
from accounts.models import User
from games.models import Game
from tests.accounts.provider import provider_settings, running_provider
from tests.browser.accessibility import PHONE, faults
from tests.browser.actions import press
from tests.browser.table_driver import Table
from tests.servers import Site


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def play_as_guest(page):
    table = Table.deal(page, 1)
    table.type("1a")
    table.wait_until_saved()
    page.goto("/help/")


def expect_signed_in(page, name, path):
    expect(page.locator(".own-name")).to_contain_text(name)
    expect(page).to_have_url(re.compile(f"{path}$"))
    assert Game.objects.get().player.username == name


def test_a_passkey_signs_up_and_in(new_page, server):
    page = new_page(viewport=PHONE, base_url=f"http://localhost:{server.port}")
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    kind = {"protocol": "ctap2", "transport": "internal"}
    options = {**kind, "hasResidentKey": True, "hasUserVerification": True, "isUserVerified": False}
    device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
    play_as_guest(page)
    follow(page, "Sign up")
    follow(page, "Use a passkey")
    page.get_by_label("Username").fill("Marian")
    press(page, "Next: make a passkey")
    press(page, "Make my passkey")
    expect(page.get_by_text("No passkey was made")).to_be_visible()
    assert User.objects.count() == 0
    devtools.send("WebAuthn.setUserVerified", {**device, "isUserVerified": True})
    press(page, "Make my passkey")
    expect_signed_in(page, "Marian", "/help/")

    page.goto("/accounts/passkeys/add/")
    press(page, "Make my passkey")
    expect(page.get_by_text("has a passkey for your account already")).to_be_visible()
    page.goto("/accounts/reauthenticate/?next=/accounts/")
    press(page, "Use my passkey")
    press(page, "Sign out")
    follow(page, "Sign in")
    press(page, "Use a passkey")
    expect_signed_in(page, "Marian", "/")
    assert faults(page, "/accounts/passkeys/add/") == []


@pytest.mark.slow
def test_a_provider_signs_up_and_in(new_page, transactional_db):
    with running_provider() as url, Site(**provider_settings(url)) as site:
        page = new_page(viewport=PHONE, base_url=site.url, service_workers="block")
        # The stand-in's page names a stylesheet on the internet.
        page.route("https://**", lambda route: route.fulfill(body="", content_type="text/css"))
        page.route("**/favicon.ico", lambda route: route.fulfill(body=""))

        def through_the_provider():
            follow(page, "Sign in")
            press(page, "Continue with The Library")
            page.get_by_placeholder("sub").fill("reader@example.org")
            press(page, "Authorize")

        play_as_guest(page)
        through_the_provider()
        page.get_by_label("Username").fill("Reader")
        assert faults(page) == []
        press(page, "Sign up")
        expect_signed_in(page, "Reader", "/help/")
        page.goto("/accounts/")
        press(page, "Sign out")
        through_the_provider()
        expect_signed_in(page, "Reader", "/")
        page.close()
        assert "Traceback" not in site.output


def test_a_tablet_signs_a_phone_in_and_out(new_page, sign_in):
    tablet, phone = new_page(viewport=PHONE), new_page(viewport=PHONE)
    addresses.replace(sign_in(tablet, "ada"), "ada@example.org")
    play_as_guest(phone)
    tablet.goto("/accounts/")
    press(tablet, "Sign in another device")
    code = tablet.locator("#code").inner_text()
    assert faults(tablet) == []
    follow(phone, "Sign in")
    follow(phone, "Use my other device")
    phone.get_by_label("Code").fill(code)
    press(phone, "Go on")
    press(phone, "Yes, that is me")
    tablet.get_by_label("The number that it shows").fill(phone.locator("#number").inner_text())
    press(tablet, "Sign it in")
    expect_signed_in(phone, "ada", "/help/")
    follow(tablet, "Done")
    press(tablet, "Sign it out")
    expect(tablet.get_by_text("That device is signed out")).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("link", name="Sign in")).to_be_visible()
