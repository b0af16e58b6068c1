"""The link that a new site prints makes one owner."""

import pytest
from django.test import Client

from accounts.models import User
from accounts.signing_in import owner
from tests.accounts.authenticator import Device
from tests.accounts.visits import sign_up, who
from tests.factories import client_of, make_user


@pytest.mark.parametrize("sign_ups", ["open", "invite"])
def test_it_works_once(client, settings, sign_ups):
    settings.FREECELL_SIGN_UP = sign_ups
    late, link = Client(), owner.path()
    for browser in (client, late):
        assert "the site\u2019s owner" in browser.get(link, follow=True).text
    Device().sign_up(client)
    assert client.get(link, follow=True).redirect_chain == [("/admin/", 302)]
    sign_up(late, "late")
    assert who(late) == ("late" if sign_ups == "open" else None)
    assert User.objects.get(is_staff=True, is_superuser=True).username == "Marian"
    assert [late.post(link).status_code, Client().get(link).status_code] == [410, 410]
    User.objects.all().delete()  # as restoring the first backup would
    assert (Client().get(link).status_code, owner.path() == link) == (404, False)


def test_a_host_who_signed_up_first_can_use_that_account(db):
    client = client_of(make_user("ada"))
    client.get(owner.path())
    assert client.post(f"{owner.path()[:-2]}é/").status_code == 404
    assert owner.is_wanted()
    client.post(owner.path())
    assert (client.get("/admin/").status_code, owner.is_wanted()) == (200, False)
