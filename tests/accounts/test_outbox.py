"""Mail leaves outside the request, through a real SMTP conversation, and pages say how it went."""

import datetime as dt
import re

import pytest
from django.test import Client
from django.utils import timezone

from accounts.mail import addresses, outbox
from accounts.models import Mail, User
from core.models import Job
from tests.accounts.visits import sign_up

pytestmark = pytest.mark.django_db

ADDRESS = "marian@example.org"


def send_again(client):
    form = {"action_send": "", "email": ADDRESS}
    return client.post("/accounts/email/", form, follow=True).text


def test_a_link_is_sent_once_after_the_request_and_is_not_kept(client, smtp):
    sign_up(client, email=ADDRESS)
    assert (smtp.received, "is being sent" in client.get("/").text) == ([], True)
    for _ in range(2):
        outbox.send_mail.run_due()
    (mail,) = smtp.received
    assert (f"To: {ADDRESS}" in mail, "/confirm-email/" in mail) == (True, True)
    assert (Mail.objects.count(), "No link was sent" in send_again(client)) == (0, True)


def test_a_failure_is_shown_and_tried_again_and_asking_again_brings_one_mail(client, smtp):
    smtp.is_down = True
    sign_up(client, email=ADDRESS)
    outbox.send_mail.run_due()
    assert "could not be sent yet" in client.get("/accounts/email/").text
    assert Job.objects.get().error == "SMTPConnectError"
    page = send_again(client)
    assert ("No link was sent" in page, "could not be sent yet" in page) == (False, True)
    smtp.is_down = False
    outbox.send_mail.run_due()
    assert (len(smtp.received), Mail.objects.count(), Job.objects.count()) == (1, 0, 0)


@pytest.mark.parametrize(("email", "mails"), [(ADDRESS, 1), ("stranger@example.org", 0)])
def test_a_reset_page_tells_of_an_outage_but_not_of_an_account(
    smtp, ada, time_machine, email, mails
):
    def is_outage_shown():
        outbox.send_mail.run_due()
        return "cannot send mail just now" in Client().get("/accounts/password/reset/done/").text

    addresses.replace(ada, ADDRESS)
    smtp.is_down = True
    Client().post("/accounts/password/reset/", {"email": email})
    assert is_outage_shown()
    smtp.is_down = False
    time_machine.move_to(timezone.now() + dt.timedelta(seconds=61))
    assert (is_outage_shown(), len(smtp.received)) == (False, mails)


def test_one_address_that_is_put_off_is_no_outage(client, smtp):
    sign_up(client, email="later@example.org")
    outbox.send_mail.run_due()
    page = client.get("/accounts/email/").text
    assert ("could not be sent yet" in page, "cannot send mail" in page) == (True, False)


def test_waiting_mail_goes_with_its_account(client, smtp):
    sign_up(client, email=ADDRESS)
    Mail.objects.get()
    User.objects.get().delete()
    assert not Mail.objects.exists()
    jobs = Job.objects.filter(task=outbox.send_mail.name)
    assert re.fullmatch(r'{"mail_id": \d+}', jobs.get().arguments)
    outbox.send_mail.run_due()
    assert (smtp.received, jobs.count()) == ([], 0)


@pytest.mark.parametrize(("email", "minutes"), [("nobody@example.org", 0), (ADDRESS, 61)])
def test_a_refused_address_or_an_hour_ends_the_tries(client, smtp, time_machine, email, minutes):
    smtp.is_down = bool(minutes)
    sign_up(client, email=email)
    time_machine.move_to(Mail.objects.get().created_at + dt.timedelta(minutes=minutes, seconds=1))
    outbox.send_mail.run_due()
    assert (Mail.objects.get().body, Job.objects.count()) == ("", 0)
    page = client.get("/accounts/email/").text
    assert ("could not be sent." in page, "Check the address." in page) == (True, not minutes)


@pytest.mark.parametrize("refused", [b"MAIL FROM", b"DATA", (b"EHLO", b"HELO")])
def test_any_permanent_refusal_ends_the_tries(client, smtp, refused):
    smtp.refused = refused
    sign_up(client, email=ADDRESS)
    outbox.send_mail.run_due()
    assert (Mail.objects.get().body, Job.objects.count()) == ("", 0)
    page = client.get("/accounts/email/").text
    assert ("could not be sent." in page, "keeps trying" in page) == (True, False)
    assert ("Check the address" in page) == (refused == b"DATA")

    smtp.refused = None
    sign_up(Client(), "other", email="other@example.org")
    outbox.send_mail.run_due()
    assert "last mail could not be sent" not in Client().get("/accounts/password/reset/").text
