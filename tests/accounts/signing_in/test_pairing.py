"""One device signs in another only if both agree."""

import pytest
from django.core import mail
from django.test import Client

from accounts.models import Pairing
from accounts.signing_in import pairing
from tests.accounts.visits import play_as_guest, who
from tests.factories import client_of, make_user

OFFER = "/accounts/devices/add/"


@pytest.fixture
def tablet(marian):
    return client_of(marian)


def offer(tablet):
    tablet.post(f"{OFFER}new/")
    return f"/accounts/pair/{Pairing.objects.get().shown_code}/"


def approve(tablet, number=None):
    return tablet.post(OFFER, {"number": number or Pairing.objects.get().number}, follow=True)


def pair(tablet, phone):
    phone.post(link := offer(tablet))
    approve(tablet)
    return phone.post(link)


def test_it_takes_both_brings_a_guests_games_and_works_once(client, tablet, marian):
    game, link = play_as_guest(client), offer(tablet)
    approve(tablet)  # before anybody has asked
    Client().get(link)  # as a chat's preview would
    for _ in range(2):
        client.post(link, headers={"User-Agent": "Mozilla/5.0 (Android 14) Firefox/130.0"})
    assert "Android" in tablet.get(OFFER).text
    assert "That is not the number" in approve(tablet, "0").text
    client.post(link)
    assert who(client) is None
    approve(tablet)
    assert "used already" in Client().post(link).text
    client.post(link)
    assert (who(client), game.get().player) == ("Marian", marian)
    assert "has been let in" in tablet.get(OFFER).text
    assert [message.to for message in mail.outbox] == [["marian@example.org"]]
    client.post("/accounts/logout/")
    assert ("used already" in client.post(link).text, who(client)) == (True, None)


def test_only_the_new_device_sees_the_number_and_only_the_old_one_can_give_it(
    client, tablet, marian
):
    client.post(link := offer(tablet))
    shown = f">{Pairing.objects.get().number}<"
    assert (shown in client.get(link).text, shown in tablet.get(OFFER).text) == (True, False)
    for someone in (client, client_of(make_user("ben")), client_of(marian)):
        approve(someone)
    assert Pairing.objects.get().step == Pairing.Step.ASKED


def test_a_code_can_be_typed_loosely_and_leads_back(client, tablet):
    link = offer(tablet)
    typed = {"code": f" {Pairing.objects.get().code.lower()} ", "next": "/map/"}
    assert client.get("/accounts/pair/", typed).url == f"{link}?next=%2Fmap%2F"
    assert "That code is wrong" in client.get("/accounts/pair/", {"code": "BCDF-GHJK"}).text


@pytest.mark.parametrize("ending", ["expiry", "stop", "new code", "sign-out", "password", "ban"])
def test_an_approved_code_ends_with(client, tablet, marian, later, ending):
    client.post(link := offer(tablet))
    approve(tablet)
    if ending == "password":
        marian.set_password("another one")
    marian.is_active = ending != "ban"
    {
        "expiry": later,
        "stop": lambda: tablet.post(OFFER, {"action": "stop"}),
        "new code": lambda: offer(tablet),
        "sign-out": lambda: tablet.post("/accounts/logout/"),
    }.get(ending, marian.save)()
    assert ("no longer works" in client.post(link).text, who(client)) == (True, None)


def test_the_device_that_asked_can_stop_it_and_no_other(client, tablet):
    client.post(link := offer(tablet))
    Client().post(link, {"action": "stop"})
    assert "asks to sign in" in tablet.get(OFFER).text
    client.post(link, {"action": "stop"})
    assert "No device was signed in" in tablet.get(OFFER).text


def test_a_device_that_is_signed_in_is_left_as_it_is(tablet):
    bens = client_of(make_user("ben"))
    assert "signed in already" in bens.post(offer(tablet)).text
    assert (who(bens), Pairing.objects.get().step) == ("ben", Pairing.Step.SHOWN)


def test_a_player_needs_no_password_for_it_and_gains_no_proof_by_it(client, tablet, later):
    later()
    pair(tablet, client)
    assert client.get("/accounts/delete/").url.startswith("/accounts/reauthenticate/")
    assert who(client) == "Marian"


def test_staff_confirm_first(tablet, marian, later):
    marian.is_staff = True
    marian.save()
    later()
    assert tablet.post(f"{OFFER}new/").url.startswith("/accounts/reauthenticate/")


def test_guessing_is_limited_and_waiting_is_not(client, tablet, settings):
    client.post(link := offer(tablet))
    settings.FREECELL_RATE_LIMITS = True
    guesser = Client(REMOTE_ADDR="127.0.0.37")
    tries = pairing.CODES.per_address + 1
    assert [guesser.get("/accounts/pair/X/").status_code for _ in range(tries)][-2:] == [404, 429]
    assert client.get(link, REMOTE_ADDR="127.0.0.37").status_code == 200
