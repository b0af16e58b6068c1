"""A passkey can be an account's only way in."""

import json

import pytest
from allauth.mfa.models import Authenticator
from django.core import mail
from django.test import Client

from accounts.models import Invitation, User
from accounts.signing_in import passkeys
from tests.accounts.authenticator import FLAG, Device, options_in
from tests.accounts.visits import play_as_guest, sign_in, sign_up, who
from tests.factories import token_of

SIGN_UP = "/accounts/signup/passkey/"


def browser():
    return Client(HTTP_HOST="localhost")


def test_it_signs_up_and_in_with_no_password_and_brings_a_guests_games(client):
    first = play_as_guest(client)
    device = Device()
    signed_up = device.sign_up(client, next="/map/", preferences='{"large_print": true}')
    user = User.objects.get()
    assert (signed_up.url, who(client), user.has_usable_password()) == ("/map/", "Marian", False)
    assert user.preferences.large_print
    second = play_as_guest(other := browser())
    assert device.sign_in(other, next="/help/").redirect_chain == [("/help/", 302)]
    assert (who(other), first.get().player, second.get().player) == ("Marian", user, user)


def test_nothing_is_stored_without_a_passkey_that_is_right(client):
    form = {"username": "Marian"}
    unverified, foreign = Device(), Device()
    unverified.flags, foreign.origin = FLAG.UP, "https://example.org"
    for make in [
        unverified.make,
        foreign.make,
        lambda page: Device().make(browser().post(SIGN_UP, form)),
        *(lambda page, text=text: text for text in ("", "{", "[]", "7", '{"response": 1}')),
    ]:
        credential = make(client.post(SIGN_UP, form))
        assert "could not be used" in client.post(SIGN_UP, form | {"credential": credential}).text
    assert not User.objects.exists()


def test_the_name_is_checked_before_the_device_is_asked(client, marian):
    page = client.post(SIGN_UP, {"username": "marian"}).text
    assert ("That name is taken" in page, "challenge" in page) == (True, False)


def test_it_needs_an_invitation_where_a_password_does(client, settings):
    settings.FREECELL_SIGN_UP = "invite"
    assert client.post(SIGN_UP, {"username": "Marian"}).status_code == 403
    invitation = Invitation.objects.create()
    client.get(invitation.path)
    Device().sign_up(client)
    assert (who(client), Invitation.objects.get().times_used) == ("Marian", 1)


@pytest.mark.parametrize("path", ["/accounts/signup/", SIGN_UP])
def test_a_program_that_fills_in_every_field_gets_no_account(client, path):
    assert 'name="homepage" hidden' in client.get(path).text
    if path == SIGN_UP:
        Device().sign_up(client, homepage="spam")
    else:
        sign_up(client, homepage="spam")
    assert not User.objects.exists()


def test_a_wrong_reused_or_borrowed_answer_signs_nobody_in(client):
    (marians := Device()).sign_up(browser())
    (bens := Device()).sign_up(browser(), "ben")
    marians.sign_in(browser())
    bens.handle = marians.handle
    marians.flags = FLAG.UP
    replayed = marians.last_answer
    pages = [bens.sign_in(client), marians.sign_in(client)]
    nameless = json.loads(replayed) | {"response": {"userHandle": "AAAA"}}
    for credential in (replayed, json.dumps(nameless), "[1]", '{"response": {"userHandle": null}}'):
        form = {"credential": credential}
        pages.append(client.post("/accounts/login/passkey/", form, follow=True))
    assert [("That passkey did not work" in page.text) for page in pages] == [True] * 6
    assert who(client) is None


def test_a_banned_players_passkey_is_told_so(client):
    (device := Device()).sign_up(browser())
    User.objects.update(is_active=False)
    assert ("This account is closed" in device.sign_in(client).text, who(client)) == (True, None)


def test_adding_one_needs_proof_and_leaves_the_password_working_alone(client, marian, later):
    sign_in(client)
    (device := Device()).add(client)
    assert [message.subject for message in mail.outbox] == ["[FreeCell] A passkey was added"]
    sign_in(by_password := browser())
    device.sign_in(by_passkey := browser())
    assert (who(by_password), who(by_passkey)) == ("Marian", "Marian")
    later()
    assert client.get("/accounts/passkeys/add/").url.startswith("/accounts/reauthenticate/passkey/")


def test_there_is_a_most(client, monkeypatch):
    monkeypatch.setattr(passkeys, "MOST_PASSKEYS", 1)
    Device().sign_up(client)
    assert "1 passkeys at most" in client.get("/accounts/passkeys/add/").text


def test_the_last_way_in_cannot_be_removed_nor_anybody_elses(client):
    Device().sign_up(other := browser(), "ben")
    (first := Device()).sign_up(client)
    Device().add(client)
    bens, old, new = Authenticator.objects.order_by("pk")
    statuses = [
        client.post(f"/accounts/passkeys/{key.pk}/remove/").status_code for key in (bens, old, new)
    ]
    assert (statuses, Authenticator.objects.count(), who(other)) == ([404, 302, 409], 2, "ben")
    assert "did not work" in first.sign_in(browser()).text


def test_its_account_confirms_with_it_and_deletes_itself(client, later):
    (device := Device()).sign_up(client)
    (stranger := Device()).sign_up(browser(), "ben")
    later()
    asking = client.post("/accounts/delete/", follow=True)
    path = asking.redirect_chain[-1][0]
    refused = client.post(path, {"credential": stranger.answer(options_in(asking))}, follow=True)
    assert ("did not work" in refused.text, User.objects.count()) == (True, 2)
    client.post(path, {"credential": device.answer(options_in(refused))})
    assert (User.objects.get().username, Authenticator.objects.count()) == ("ben", 1)
    assert client.cookies["player"].value == ""


def test_signing_in_again_keeps_its_tokens(client):
    (device := Device()).sign_up(client)
    token_of(user := User.objects.get())
    device.sign_in(browser())
    assert user.tokens.count() == 1


@pytest.mark.parametrize(
    ("host", "is_secure", "is_offered"),
    [("den.local", False, False), ("127.0.0.1", True, False), ("example.org", True, True)],
)
def test_it_is_offered_only_where_a_browser_allows_it(db, settings, host, is_secure, is_offered):
    settings.ALLOWED_HOSTS = [host]
    client = Client(HTTP_HOST=host)
    for path in ("/accounts/login/", "/accounts/signup/"):
        assert ("Use a passkey" in client.get(path, secure=is_secure).text) == is_offered
    assert client.get(SIGN_UP, secure=is_secure).status_code == (200 if is_offered else 409)
