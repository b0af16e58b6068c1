"""What a player has asked to be sent: storing it, whether it can arrive, and when to offer it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from allauth.account.models import EmailAddress
from django.db import transaction
from django.http import HttpRequest

from accounts.models import Delivery, PushSubscription, Reminder, Topic, User
from accounts.notifications import mail, push, reminders
from accounts.notifications.routes import MAIL, routes_to
from accounts.preferences import with_known_zone
from accounts.refusals import SignInForPreferences
from accounts.signing_in.ways import sends_mail


class Reach(NamedTuple):
    """How a player can be reached, as seen from one of their devices."""

    here: list[PushSubscription]
    elsewhere: list[PushSubscription]
    by_mail: bool
    address: str  # the confirmed one, if it could be sent notifications

    @property
    def is_any(self) -> bool:
        return bool(self.here or self.elsewhere or self.by_mail)


@transaction.atomic
def change_preferences(user_id: int, changes: Mapping[str, Any], *, restart: bool = False) -> User:
    """Stores some of a player's preferences, and moves their reminder if those say so.

    With `restart`, reminders that have stopped begin again, even at the same hour.
    """
    changes = with_known_zone(changes)
    # Locked, since another tab may be changing another of them.
    user = User.objects.filter(pk=user_id).select_for_update(no_key=True).first()
    if not user:
        raise SignInForPreferences
    before = user.preferences
    user.chosen_preferences |= changes
    user.save(update_fields=["chosen_preferences"])
    after = user.preferences
    has_moved = (before.remind_at, before.time_zone) != (after.remind_at, after.time_zone)
    if has_moved or (restart and reminders.has_stopped(user)):
        reminders.plan(user)
    return user


def reach_of(request: HttpRequest, user: User) -> Reach:
    routes = routes_to([user])[user.pk]
    subscribed = [route.device for route in routes if route.device]
    here = [device for device in subscribed if device.session_key == request.session.session_key]
    confirmed = EmailAddress.objects.get_verified(user) if mail.is_possible() else None
    return Reach(
        here=here,
        elsewhere=[device for device in subscribed if device not in here],
        by_mail=any(route.service == MAIL for route in routes),
        address=confirmed.email if confirmed else "",
    )


def overview(request: HttpRequest, user: User) -> dict[str, Any]:
    """Returns what the account page says of notifications."""
    reach, has_stopped = reach_of(request, user), reminders.has_stopped(user)
    coming = [topic for topic in Topic if topic.is_wanted_by(user)]
    if has_stopped and Topic.REMINDER in coming:
        coming.remove(Topic.REMINDER)
    device_ids = [device.pk for device in reach.here + reach.elsewhere] + [""] * reach.by_mail
    return {
        "reach": reach,
        "is_any_wanted": bool(coming),
        "has_stopped": has_stopped,
        "most_ignored": reminders.MOST_IGNORED,
        "is_failing": user.deliveries.filter(failures__gt=0, device_id__in=device_ids).exists(),
        "site_sends_mail": sends_mail(),
        "site_address": mail.site_address(),
        "public_key": push.public_key(),
        "subscribed_here": {device.pk: device.endpoint for device in reach.here},
    }


def offer(request: HttpRequest, topic: Topic) -> dict[str, Any] | None:
    """Returns the context for asking whether a player wants a topic, or None if they have said.

    Someone who wants it is asked again if it no longer arrives, as after signing in afresh.
    """
    user = request.user
    if not isinstance(user, User) or not user.preferences.offer_notifications:
        return None
    is_wanted = topic.is_wanted_by(user)
    if topic in user.chosen_preferences and not is_wanted:
        return None
    reach = reach_of(request, user)
    if is_wanted and reach.is_any and not (topic is Topic.REMINDER and reminders.has_stopped(user)):
        return None
    return {"topic": topic, "reach": reach, "public_key": push.public_key()}


def as_json(user: User) -> dict[str, Any]:
    """Returns what is kept for a player's notifications, without the devices' keys."""
    sent = Delivery.objects.filter(user=user).order_by("pk")
    return {
        "devices": list(user.push_subscriptions.values("id", "endpoint", "created_at")),
        "reminder": Reminder.objects.filter(user=user)
        .values("due_at", "sent_at", "ignored")
        .first(),
        "recent": list(sent.values("topic", "service", "created_at", "due_at", "failures")),
    }
