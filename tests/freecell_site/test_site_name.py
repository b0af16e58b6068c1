from email import message_from_bytes, policy

import pytest
from django.core import mail
from django.core.exceptions import ImproperlyConfigured
from django.template.loader import render_to_string
from django.utils.html import escape

from freecell_site import environment
from tests.accounts.visits import sign_up
from tests.factories import casual, client_of
from tests.servers import freecell

NAME = """Zoë's <b>"cards"</b>, \\ & co"""


def test_the_name_is_text_in_pages_with_or_without_a_request(ada, settings):
    settings.FREECELL_NAME, client = NAME, client_of(ada)
    table = client.get(f"/games/{casual(ada).game.pk}/").text
    for page in (client.get("/inbox/").text, table, render_to_string("500.html")):
        assert f"· {escape(NAME)}</title>" in page
        assert (NAME in page, "FreeCell" in page) == (False, False)
    assert client.get("/manifest.webmanifest").json()["name"] == NAME


def test_the_name_is_text_in_mail(db, client, settings, monkeypatch):
    monkeypatch.setitem(environment.env.ENVIRON, "FREECELL_NAME", NAME)
    settings.FREECELL_NAME, settings.DEFAULT_FROM_EMAIL = NAME, environment.sender("cards.test")
    sign_up(client, email="marian@example.org")
    sent = message_from_bytes(mail.outbox[0].message().as_bytes(), policy=policy.default)
    (sender,) = sent["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (NAME, "noreply@cards.test")
    assert (sent.get_content().count(NAME), "FreeCell" in sent.get_content()) == (2, False)


def test_the_setting_reaches_the_subject_and_the_admin(tmp_path):
    code = (
        "import freecell_site.urls as it; "
        "print(it.settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + it.admin.site.site_header)"
    )
    done = freecell("shell", "-v0", "-c", code, FREECELL_DATA_DIR=tmp_path, FREECELL_NAME="$Den")
    assert done.stdout == "[$Den] $Den admin\n"


@pytest.mark.parametrize("name", ["a\rb", "a\u2028b", "a\udcffb", "=?utf-8?q?=0A?=", "a" * 101])
def test_a_name_that_cannot_go_in_a_header_is_refused(monkeypatch, name):
    monkeypatch.setitem(environment.env.ENVIRON, "FREECELL_NAME", name)
    with pytest.raises(ImproperlyConfigured, match="FREECELL_NAME"):
        environment.site_name()
