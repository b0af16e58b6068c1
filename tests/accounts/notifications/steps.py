"""What a player does to get notifications, and what a worker does to send them."""

from django.conf import settings

from accounts import inbox
from accounts.notifications import deliveries
from accounts.notifications.routes import MAIL
from leaderboards import daily_reminder
from tests.factories import client_of, do_jobs, post


def choose(client, **preferences):
    return client.patch("/api/v1/me/preferences", preferences, content_type="application/json")


def device_of(user, service, **preferences):
    """A browser that is signed in, as its `client`, and has subscribed."""
    browser = service.new_browser()
    browser.client = client_of(user)
    browser.id = post(browser.client, "me/push-subscriptions", browser.subscription).json()["id"]
    assert choose(browser.client, **preferences).status_code == 200
    return browser


def tell_of_challenge(user, sender, about="one"):
    inbox.tell(user.pk, "challenge", about=about, sender_id=sender.pk, path="/duels/")


def send():
    daily_reminder.queue_due()
    do_jobs(*map(deliveries.task_for, [*settings.FREECELL_PUSH_HOSTS, MAIL]))
