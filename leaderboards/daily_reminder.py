"""The reminder of an unplayed daily. `accounts.notifications.reminders` knows when it is due."""

from collections.abc import Collection, Sequence
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Delivery, Reminder
from accounts.notifications import reminders
from accounts.notifications.messages import Message
from games.dealing.dailies import today
from games.models import Game
from games.play.endings import Change, Ending


def queue_due() -> None:
    reminders.queue_due(excused=_having_played)


def write(batch: Sequence[Delivery]) -> dict[int, Message]:
    """Words the reminders of those who have still not played."""
    player_ids = {delivery.user_id for delivery in batch}
    played = _having_played(player_ids)
    stopping = Reminder.objects.filter(user__in=player_ids, ignored__gte=reminders.MOST_IGNORED)
    last_for = set(stopping.values_list("user", flat=True))
    path = reverse("daily")
    return {
        delivery.pk: Message(
            _text(is_last=delivery.user_id in last_for), path, "daily", delivery.expires_at
        )
        for delivery in batch
        if delivery.user_id not in played
    }


def _text(*, is_last: bool) -> str:
    if is_last:
        return _(
            "Today's daily is ready for you. This is the last reminder, unless you play it or "
            "start them again on your account page."
        )
    return _("Today's daily is ready for you.")


def note_play(ending: Ending, **kwargs: Any) -> None:
    """Counts any game of a daily as an answer to the reminders before it."""
    game = ending.game
    if ending.change is Change.ENDED and game.daily_id and game.player_id:
        reminders.note_heeded(game.player_id)


def _having_played(player_ids: Collection[int]) -> set[int]:
    """Returns those of the players who have begun today's daily."""
    attempts = Game.objects.daily_attempts().filter(daily=today(), player__in=player_ids)
    return set(attempts.values_list("player", flat=True))
