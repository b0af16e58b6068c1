"""A browser that is left signed in gives nobody the account, and its owner hears of changes."""

import datetime as dt

import pytest
from django.core import mail
from django.utils import timezone

from accounts.mail import addresses
from accounts.models import User
from tests.accounts.test_addresses import ADDRESS, last_link, on_email_page
from tests.accounts.visits import PASSWORD, sign_up
from tests.factories import client_of, post

pytestmark = pytest.mark.django_db


@pytest.fixture
def marian(client, time_machine):
    """Signed in a while ago, with a confirmed address."""
    sign_up(client)
    addresses.replace(user := User.objects.get(), ADDRESS)
    time_machine.move_to(timezone.now() + dt.timedelta(minutes=6))
    return user


def answer(client, asking, password=PASSWORD):
    assert "Confirm that it is you" in asking.text
    return client.post(asking.redirect_chain[-1][0], {"password": password}, follow=True)


def addresses_of(user):
    return list(user.emailaddress_set.values_list("email", flat=True))


def mail_to(address):
    return [message.body for message in mail.outbox if message.to == [address]]


def test_a_new_address_needs_the_password_and_the_old_one_is_told(client, marian):
    asking = on_email_page(client, "add", "new@example.org")
    answer(client, asking, "a guess")
    assert (addresses_of(marian), mail.outbox) == ([ADDRESS], [])
    answer(client, asking)
    client.post(last_link())
    (notice,) = mail_to(ADDRESS)
    assert addresses_of(marian) == ["new@example.org"]
    assert ("new@example.org" in notice, "Marian" in notice) == (True, True)


def test_so_does_removing_one(client, marian):
    asking = on_email_page(client, "remove")
    assert addresses_of(marian) == [ADDRESS]
    answer(client, asking)
    (notice,) = mail_to(ADDRESS)
    assert (addresses_of(marian), "has been removed" in notice) == ([], True)


def test_so_does_a_token(client, marian):
    refused = post(client, "me/tokens", {"name": "My bot"})
    assert (refused.status_code, refused.json()["reason"]) == (401, "password_needed")
    asking = client.post("/accounts/tokens/new/", {"name": "My bot"}, follow=True)
    assert ("to make the token" in asking.text, marian.tokens.exists()) == (True, False)
    assert "fct_" in answer(client, asking).text
    (notice,) = mail_to(ADDRESS)
    assert ("A token has been made" in notice, "fct_" in notice) == (True, False)


def test_an_address_that_was_never_confirmed_is_told_nothing(client):
    sign_up(client, email="mistyped@example.org")
    assert post(client, "me/tokens", {"name": "My bot"}).status_code == 201
    new = {"password1": "eight tall columns", "password2": "eight tall columns"}
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    on_email_page(client, "add", ADDRESS)
    client.post(last_link())
    assert addresses_of(User.objects.get()) == [ADDRESS]
    (link,) = mail_to("mistyped@example.org")
    assert "Marian" not in link


def test_an_address_that_staff_replace_is_told(marian, root):
    body = {"username": "Marian", "email": "new@example.org", "is_active": "on"}
    client_of(root).post(f"/admin/accounts/user/{marian.pk}/change/", body)
    (notice,) = mail_to(ADDRESS)
    assert "has been removed" in notice
