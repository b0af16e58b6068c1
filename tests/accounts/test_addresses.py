"""Only an address that its owner has confirmed counts, and the page says what became of a mail."""

import re
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.core import mail
from django.test import Client

from accounts.models import User
from freecell_site import environment
from tests.accounts.visits import PASSWORD, sign_in, sign_up, who
from tests.factories import admin_action, client_of, make_user, staff_log

pytestmark = pytest.mark.django_db

ADDRESS = "marian@example.org"


def last_link():
    return re.search(r"http://testserver(\S+)", mail.outbox[-1].body)[1]


def reset_links_to(address):
    sent = len(mail.outbox)
    Client().post("/accounts/password/reset/", {"email": address})
    return mail.outbox[sent:]


def on_email_page(client, action, address=ADDRESS):
    return client.post("/accounts/email/", {f"action_{action}": "", "email": address}, follow=True)


@pytest.fixture
def marian(client):
    sign_up(client, email=ADDRESS)
    client.post(last_link())
    return User.objects.get()


def test_a_forgotten_password_is_reset_by_email(marian):
    client = Client()
    assert len(reset_links_to("Marian@Example.org")) == 1
    new = {"password1": "eight tall columns", "password2": "eight tall columns"}
    client.post(client.get(last_link()).url, new)
    sign_in(client, password="eight tall columns")
    assert who(client) == "Marian"


def test_an_unconfirmed_address_gets_neither_a_reset_link_nor_the_name(client):
    sign_up(client, email=ADDRESS)
    assert "Marian" not in mail.outbox[0].body + Client().get(last_link()).text
    assert reset_links_to(ADDRESS) == []
    assert "is not confirmed" in client.get("/accounts/").text


def test_an_unconfirmed_address_is_not_kept_from_its_owner(client):
    sign_up(Client(), "squatter", email=ADDRESS)
    squatters_link = last_link()
    sign_up(client, email=ADDRESS)
    assert "is for another account" in client.get(squatters_link).text
    assert who(client) == "Marian"
    client.post(last_link())

    (reset,) = reset_links_to(ADDRESS)
    assert "Marian" in reset.body
    assert User.objects.get(username="squatter").email == ""
    assert "has been used" in Client().post(squatters_link, follow=True).text


def test_a_confirmed_address_belongs_to_one_account(marian, ben):
    assert "has confirmed that address" in sign_up(Client(), "other", email=ADDRESS).text
    assert "has confirmed that address" in on_email_page(client_of(ben), "add").text


@pytest.mark.parametrize("has_another_waiting", [False, True])
def test_an_address_is_removed(client, marian, has_another_waiting):
    if has_another_waiting:
        on_email_page(client, "add", "new@example.org")
    assert "Remove this address" in client.get("/accounts/email/").text
    on_email_page(client, "remove")
    assert ADDRESS not in client.get("/accounts/email/").text + client.get("/accounts/").text
    assert reset_links_to(ADDRESS) == reset_links_to("new@example.org") == []


@pytest.mark.parametrize(("new", "links"), [("New@example.org", 1), ("", 0)])
def test_an_address_that_staff_replace_gets_no_more_links(marian, root, new, links):
    body = {"username": "Marian", "email": new, "is_active": "on"}
    client_of(root).post(f"/admin/accounts/user/{marian.pk}/change/", body)
    assert (reset_links_to(ADDRESS), len(reset_links_to("new@example.org"))) == ([], links)
    sign_in(other := Client(), ADDRESS)
    assert who(other) is None


def test_staff_cannot_give_away_an_address_that_is_confirmed(marian, root, ben):
    body = {"username": "ben", "email": ADDRESS, "is_active": "on"}
    page = client_of(root).post(f"/admin/accounts/user/{ben.pk}/change/", body)
    assert "Marian has confirmed that address" in page.text


def test_an_address_that_staff_confirm_replaces_the_old_one_and_is_logged(client, marian, root):
    on_email_page(client, "add", "new@example.org")
    waiting = EmailAddress.objects.get(verified=False)
    admin_action(root, "account/emailaddress", "make_verified", waiting, reason="She asked")
    assert (reset_links_to(ADDRESS), len(reset_links_to("new@example.org"))) == ([], 1)
    assert staff_log() == ["Confirmed: She asked"]


def test_the_upgrade_carries_out_what_staff_had_changed(marian):
    User.objects.update(email="New@example.org")
    make_user("operator", email="operator@example.org")
    sign_up(Client(), "unsure", email="unsure@example.org")
    migration = import_module("accounts.migrations.0003_settle_bans_and_addresses")
    migration.follow_staffs_addresses(apps, None)
    assert sorted(EmailAddress.objects.values_list("email", "verified")) == [
        ("new@example.org", True),
        ("operator@example.org", True),
        ("unsure@example.org", False),
    ]


def test_whoever_gets_a_mistyped_addresss_mail_cannot_confirm_it(client, ben):
    sign_up(client, email=ADDRESS)
    link = last_link()
    for stranger in (Client(), client_of(ben)):
        stranger.post(link)
    assert reset_links_to(ADDRESS) == []

    owner = Client()  # on another device
    signing_in = re.search(r'href="([^"]+)">Sign in to confirm it', owner.get(link).text)[1]
    back = owner.post(signing_in, {"login": "Marian", "password": PASSWORD})
    owner.post(back.url)
    assert len(reset_links_to(ADDRESS)) == 1


def test_a_site_without_a_mail_server_makes_no_link_and_says_whom_to_ask(
    client, marian, settings, capsys
):
    client.get("/")  # which shows the messages so far
    settings.EMAIL_BACKEND = environment.email()["EMAIL_BACKEND"]
    pages = [
        Client().get("/accounts/password/reset/"),
        Client().post("/accounts/password/reset/", {"email": ADDRESS}, follow=True),
        Client().get("/accounts/password/reset/done/"),
        on_email_page(client, "add", "new@example.org"),
    ]
    for page in pages:
        assert ("sends no mail" in page.text, "/about/#contact" in page.text) == (True, True)
        assert "being sent" not in page.text
    assert "/accounts/" not in capsys.readouterr().out
