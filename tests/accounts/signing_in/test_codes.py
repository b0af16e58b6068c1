"""A code that is mailed to a confirmed address signs in, once."""

import re

import pytest
from django.core import mail
from django.test import Client

from accounts.mail import outbox
from accounts.models import User
from tests.accounts.visits import play_as_guest, sign_up, who
from tests.factories import client_of, do_jobs

ADDRESS = "marian@example.org"


def ask(client, address=ADDRESS, **fields):
    return client.post("/accounts/login/code/", {"email": address, **fields}, follow=True)


def last_code():
    return re.search("[A-Z]{4}-[A-Z]{4}", mail.outbox[-1].body)[0]


def give(client, code, **fields):
    return client.post("/accounts/login/code/confirm/", {"code": code, **fields}, follow=True)


def test_it_signs_in_as_it_is_typed_and_brings_a_guests_games(client, marian):
    game = play_as_guest(client)
    assert 'value="/map/"' in ask(client, ADDRESS.upper(), next="/map/").text
    given = give(client, last_code().lower().replace("-", " "), next="/map/")
    assert (given.redirect_chain, game.get().player) == ([("/map/", 302)], marian)


def test_a_reused_expired_or_someone_elses_code_says_so(client, marian, later):
    ask(first := Client())
    give(first, used := last_code())
    assert "expired, or has been used" in give(client, used).text
    ask(Client())
    theirs = last_code()
    ask(client)
    assert all("That is not the code" in give(client, code).text for code in (used, theirs))
    later(11)
    assert "expired, or has been used" in give(client, last_code()).text
    assert (who(first), who(client)) == ("Marian", None)


def test_three_wrong_ones_end_it(client, marian):
    ask(client)
    pages = [give(client, code).text for code in ("A", "B", "C", last_code())]
    assert ("last try" in pages[2], "Wait" in pages[2], who(client)) == (True, False, None)


def test_an_address_that_is_unknown_unconfirmed_or_banned_gets_none_and_looks_the_same(marian):
    sign_up(Client(), "ben", email="typed@example.org")
    User.objects.filter(pk=marian.pk).update(is_active=False)
    mail.outbox.clear()
    for address in ("nobody@example.org", "typed@example.org", ADDRESS):
        assert "If an account has confirmed" in ask(client := Client(), address).text
        assert "not the code" in give(client, "BCDF-GHJK").text
    assert mail.outbox == []


def test_starting_again_leads_to_the_other_ways_and_keeps_a_guests_games(client, marian):
    game = play_as_guest(client)
    ask(client)
    client.post("/accounts/logout/", {"next": "/accounts/login/"})
    assert client.get("/accounts/login/").status_code == 200
    assert client.get(game.get().get_absolute_url()).status_code == 200


@pytest.mark.parametrize("address", [ADDRESS, "nobody@example.org"])
def test_a_mail_server_that_is_down_is_told_of_whoever_asks(client, marian, smtp, address):
    smtp.is_down = True
    assert "cannot send mail" not in ask(client, address).text
    do_jobs(outbox.send_mail)
    assert "cannot send mail just now" in client.get("/accounts/login/code/confirm/").text


def test_one_address_gets_three_in_five_minutes(marian, smtp):
    assert ["too many" in ask(Client()).text for _ in range(4)] == [False, False, False, True]


def test_with_no_mail_none_is_offered(client, marian, settings, later):
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    assert "Email me a code" not in client.get("/accounts/login/").text
    assert "sends no mail" in ask(client).text
    marian.set_unusable_password()
    marian.save()
    signed_in = client_of(marian)
    later()
    assert "None of your ways" in signed_in.get("/accounts/delete/", follow=True).text


def test_an_account_with_only_an_address_keeps_it_and_confirms_by_it(marian, later):
    marian.set_unusable_password()
    marian.save()
    client = client_of(marian)
    removing = client.post("/accounts/email/", {"email": ADDRESS, "action_remove": ""}, follow=True)
    assert ("only way to sign in" in removing.text, marian.emailaddress_set.count()) == (True, 1)
    later()
    path = client.get("/accounts/delete/").url
    path = client.post(path, {"recipient": ADDRESS}).url
    assert "not the code" in client.post(path, {"code": "BCDF-GHJK"}).text
    assert client.post(path, {"code": last_code()}).url == "/accounts/delete/"
    client.post("/accounts/delete/")
    assert not User.objects.exists()
