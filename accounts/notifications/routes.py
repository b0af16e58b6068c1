"""The ways in which a player can be reached just now: their devices, and their mail."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from allauth.account.models import EmailAddress

from accounts.models import PushSubscription, User
from accounts.notifications import devices, mail, push

MAIL = "by mail"  # in place of a push service, and like no host


class Route(NamedTuple):
    service: str
    device: PushSubscription | None = None
    address: str = ""

    @property
    def device_id(self) -> str:
        return self.device.pk if self.device else ""


def routes_to(users: Collection[User]) -> defaultdict[int, list[Route]]:
    """Returns the routes to each player, by their id. A banned player has none."""
    routes = defaultdict(list)
    active = [user for user in users if user.is_active]
    for device in devices.live(PushSubscription.objects.filter(user__in=active)):
        if service := push.service_of(device.endpoint):
            routes[device.user_id].append(Route(service, device))
    if mail.is_possible():
        by_mail = [user for user in active if user.preferences.notify_by_mail]
        confirmed = EmailAddress.objects.filter(user__in=by_mail, verified=True)
        for user_id, address in dict(confirmed.values_list("user", "email")).items():
            routes[user_id].append(Route(MAIL, address=address))
    return routes
