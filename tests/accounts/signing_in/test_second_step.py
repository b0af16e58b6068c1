"""With a second step, no way in but a passkey is enough by itself."""

import re
import time

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.contrib.auth.models import Permission
from django.test import Client

from tests.accounts.authenticator import Device
from tests.accounts.signing_in.test_codes import ask, give, last_code
from tests.accounts.signing_in.test_pairing import pair
from tests.accounts.visits import sign_in, who
from tests.factories import admin_action, client_of, make_user

STEP = "/accounts/second-step/authenticate/"


class App:
    def __init__(self, client):
        page = client.get("/accounts/second-step/app/activate/").text
        self.secret = re.search('id="secret">(\\w+)<', page)[1]
        page = client.post(
            "/accounts/second-step/app/activate/", {"code": self.code()}, follow=True
        )
        self.recovery_codes = re.findall(r"<code>(\d{8})</code>", page.text)

    def code(self, seconds_ago=0):
        return format_hotp_value(hotp_value(self.secret, int(time.time() - seconds_ago) // 30))


@pytest.fixture
def app(client, marian):
    marian.is_staff = True
    marian.save()
    sign_in(client)
    assert "Staff should turn this on" in client.get("/accounts/").text
    return App(client)


def test_it_follows_a_password_a_mailed_code_and_a_pairing(client, app):
    by_password, by_code, paired = browsers = Client(), Client(), Client()
    sign_in(by_password)
    ask(by_code)
    give(by_code, last_code())
    pair(client, paired)
    assert [browser.get("/admin/").status_code for browser in browsers] == [302] * 3
    for browser, code in zip(browsers, [app.code(), *app.recovery_codes], strict=False):
        browser.post(STEP, {"code": code})
    assert list(map(who, browsers)) == ["Marian"] * 3


def test_a_wrong_expired_reused_or_someone_elses_code_is_refused(app):
    used = [app.code(), app.recovery_codes[0]]
    for code in used:
        sign_in(first := Client())
        first.post(STEP, {"code": code})
    theirs = App(client_of(make_user("ben"))).code()
    sign_in(second := Client())
    for code in ("12", app.code(seconds_ago=120), theirs, *used):
        assert "wrong, or has been used" in second.post(STEP, {"code": code}).text
    assert (who(first), who(second)) == ("Marian", None)


def test_a_passkey_needs_none(client, app):
    (device := Device()).add(client)
    device.sign_in(other := Client(HTTP_HOST="localhost"))
    assert who(other) == "Marian"


def test_only_a_superuser_removes_that_of_staff_and_nobody_reads_its_secret(app, root):
    row = Authenticator.objects.get(type="totp")
    path = "/admin/mfa/authenticator/"
    assert app.secret not in client_of(root).get(f"{path}{row.pk}/change/").text
    lesser = make_user("lesser", is_staff=True)
    lesser.user_permissions.add(Permission.objects.get(codename="delete_authenticator"))
    for staff, expected in [(lesser, None), (root, "Marian")]:
        admin_action(staff, "mfa/authenticator", "remove", row, reason="A lost phone")
        sign_in(browser := Client())
        assert who(browser) == expected
