"""Notifications by mail, through a real SMTP conversation, and stopping them."""

import email
import email.policy

import pytest
from django.test import Client

from accounts.mail import addresses, outbox
from accounts.models import Delivery
from staff.task_status import job_groups
from tests.accounts.notifications.steps import choose, send, tell_of_challenge
from tests.factories import client_of

SITE = "https://cards.example.org"


@pytest.fixture(autouse=True)
def by_mail(ada, smtp, settings, set_time):
    set_time("2030-05-01 12:00")
    settings.FREECELL_URL = SITE
    addresses.replace(ada, "ada@example.org")
    choose(client_of(ada), notify_challenges=True, notify_by_mail=True)


def test_one_click_stops_them_signed_out_and_merely_opening_the_link_does_not(ada, ben, smtp):
    tell_of_challenge(ada, ben)
    send()
    mail = email.message_from_string(*smtp.received, policy=email.policy.default)
    assert mail["To"] == "ada@example.org"
    assert mail["Subject"] == "[FreeCell] ben challenged you to a duel."
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = mail["List-Unsubscribe"].strip("<> ")
    assert {link, f"{SITE}/duels/"} < set(mail.get_content().split())

    program, path = Client(enforce_csrf_checks=True), link.removeprefix(SITE)
    tell_of_challenge(ada, ben, "two")
    assert "Stop the emails</button>" in program.get(path).text
    assert program.post(path.replace(f"/{ada.pk}:", f"/{ben.pk}:")).status_code == 404
    for _ in range(2):
        assert "have stopped" in program.post(path, {"List-Unsubscribe": "One-Click"}).text
    send()
    assert len(smtp.received) == 1
    ada.delete()
    assert "have stopped" in program.get(path).text


@pytest.mark.parametrize(
    ("missing", "said"),
    [
        ("confirmation", "Confirm an email address first"),
        ("address", "does not know its own address"),
        ("server", "On this device"),
    ],
)
def test_without_all_that_mail_needs_none_is_sent_or_promised(
    ada, ben, smtp, settings, missing, said
):
    tell_of_challenge(ada, ben)
    if missing == "confirmation":
        ada.emailaddress_set.update(verified=False)
    elif missing == "address":
        settings.FREECELL_URL = None
    else:
        settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    send()
    page = client_of(ada).get("/accounts/").text
    assert (smtp.received, said in page, "Nothing can reach you" in page) == ([], True, True)


def test_a_reset_link_does_not_wait_behind_them(ada, ben, smtp):
    tell_of_challenge(ada, ben)
    Client().post("/accounts/password/reset/", {"email": "ada@example.org"})
    outbox.send_mail.run_due()
    (mail,) = smtp.received
    assert "/password/reset/key/" in mail


def test_an_outage_is_tried_again_and_a_refused_address_is_not(ada, ben, smtp, set_time):
    addresses.replace(ben, "nobody@example.org")
    choose(client_of(ben), notify_challenges=True, notify_by_mail=True)
    tell_of_challenge(ben, ada)
    tell_of_challenge(ada, ben)
    smtp.is_down = True
    send()
    assert job_groups() == [("Mail notifications", "SMTPConnectError", 1)]
    smtp.is_down = False
    set_time("2030-05-01 12:01")
    send()
    assert (len(smtp.received), Delivery.objects.exclude(due_at=None).count()) == (1, 0)
    assert "could not be sent" in client_of(ben).get("/accounts/").text
