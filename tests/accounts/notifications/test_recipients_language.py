"""Mail, pushes and notices are in their reader's language, whoever caused them."""

import email
import email.policy

import pytest
from django.test import Client
from django.utils import translation

from accounts import inbox
from accounts.mail import addresses
from accounts.models import Notice, User
from accounts.notifications import notices
from core.languages import PSEUDO
from tests.accounts.notifications.steps import choose, device_of, send
from tests.factories import client_of

FOLLOWS = "{sender} started following you."


def in_pseudo(message):
    with translation.override(PSEUDO):
        translated = translation.gettext(message)
    assert translated != message
    return translated


def test_one_batch_is_worded_for_each_reader(ada, ben, root, service, smtp, settings, monkeypatch):
    settings.FREECELL_URL, settings.FREECELL_NAME = "https://cards.example.org", "Cards & Co"
    monkeypatch.setitem(notices._topics, "follower", notices._topics["challenge"])
    adas, bens = (device_of(user, service, notify_challenges=True) for user in (ada, ben))
    addresses.replace(ada, "ada@example.org")
    choose(client_of(ada), notify_by_mail=True)
    User.objects.filter(pk=ada.pk).update(last_language=PSEUDO)
    for user in (ada, ben):
        inbox.tell(user.pk, "follower", about="one", sender_id=root.pk)
    send()
    said = in_pseudo(FOLLOWS).format(sender="root")
    assert (adas.texts, bens.texts) == ([said], ["root started following you."])
    mail = email.message_from_bytes(smtp.received[0].encode(), policy=email.policy.default)
    assert mail["Subject"].endswith(said)
    footer = in_pseudo("You asked %(site)s for these emails. To stop them:")
    assert footer % {"site": "Cards & Co"} in mail.get_content()


@pytest.mark.parametrize(
    ("path", "subject"),
    [("password/reset", "Password Reset Email"), ("login/code", "Your code")],
)
@pytest.mark.parametrize(
    ("preferred", "accepted", "is_pseudo"),
    [(PSEUDO, "en", True), ("en", PSEUDO, False), (None, PSEUDO, True)],
)
def test_what_a_stranger_asks_for_is_in_the_preferred_language_or_else_the_browsers(
    ada, mailoutbox, settings, path, subject, preferred, accepted, is_pseudo
):
    settings.FREECELL_NAME = "Cards & Co"
    addresses.replace(ada, "ada@example.org")
    User.objects.update(chosen_preferences={"language": preferred})
    client = Client(headers={"Accept-Language": accepted})
    answer = client.post(f"/accounts/{path}/", {"email": "ada@example.org"})
    assert answer["Content-Language"] == accepted
    (mail,) = mailoutbox
    assert mail.subject.endswith(in_pseudo(subject) if is_pseudo else subject)
    assert ("Cards & Co" in mail.body, " you " in mail.body) == (True, not is_pseudo)


def test_what_staff_cause_is_in_the_language_that_the_player_reads(ada, root, mailoutbox):
    addresses.replace(ada, "ada@example.org")
    User.objects.filter(pk=ada.pk).update(last_language=PSEUDO)
    changed = {"username": "ada", "email": "new@example.org", "is_active": "on"}
    client_of(root).post(f"/admin/accounts/user/{ada.pk}/change/", changed)
    (mail,) = mailoutbox
    assert mail.subject.endswith(in_pseudo("Email Removed"))
    assert "account" not in mail.body


def test_a_deleted_sender_has_a_name_for_each_place_in_a_sentence():
    notice = Notice(kind="follower")
    assert notice.fill("You beat {sender}.") == "You beat a deleted player."
    with translation.override(PSEUDO):
        assert notice.text == in_pseudo(FOLLOWS).format(sender=in_pseudo("A deleted player"))
