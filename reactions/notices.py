"""The notice of a reaction. There is at most one for each, and it is about that row's id."""

import datetime as dt
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import inbox
from accounts.models import Block, Notice, User
from games.models import Game
from games.play.notices import title_in, title_values
from games.reactions import Reaction
from reactions import ties
from reactions.models import LeftReaction

KIND = "reaction"
MOST_A_DAY = 10  # from one sender to one inbox. The rest show only on their games.


def has_room_for(new: LeftReaction) -> bool:
    """Returns whether the game's player is to be told of a new one. All guests count as one."""
    since = new.created_at - dt.timedelta(days=1)
    lately = LeftReaction.objects.filter(sender=new.sender_id, created_at__gt=since)
    return lately.filter(game__player=new.game.player_id).count() <= MOST_A_DAY


def tell(left: LeftReaction, game: Game, path: str) -> None:
    """Tells the game's player, unless they are a guest, or block the sender."""
    if game.player_id:
        values, about = _values(left, game), str(left.pk)
        inbox.tell(game.player_id, KIND, values, about=about, sender_id=left.sender_id, path=path)


def correct(left: LeftReaction, game: Game) -> None:
    """Has an unread notice say what stands. One that was put back keeps its place in the inbox."""
    _unread(left, game).update(values=_values(left, game), created_at=left.created_at)


def withdraw_if_unread(left: LeftReaction, game: Game) -> bool:
    """Withdraws a reaction's notice unless it has been read. Returns whether there was one."""
    notice = _unread(left, game).first()
    if notice:
        inbox.withdraw(notice.recipient_id, pk=notice.pk)
    return bool(notice)


def withdraw_those_blocked(block: Block, **kwargs: Any) -> None:
    """Withdraws what the two said to each other. To the blocked player, it looks taken back."""
    inbox.withdraw(block.blocker_id, kind=KIND, sender=block.blocked_id)
    inbox.withdraw(block.blocked_id, kind=KIND, sender=block.blocker_id, is_read=False)


def withdraw_if_banned(instance: User, **kwargs: Any) -> None:
    if not instance.is_active:
        withdraw_all_sent(instance)


def withdraw_all_sent(instance: User, **kwargs: Any) -> None:
    recipients = instance.notices_sent.filter(kind=KIND).values("recipient")
    inbox.withdraw_from_each(recipients, kind=KIND, sender=instance)


def _unread(left: LeftReaction, game: Game) -> QuerySet[Notice]:
    unread = Notice.objects.filter(recipient=game.player_id or 0, is_read=False)
    return unread.filter(kind=KIND, subject=str(left.pk))


def _values(left: LeftReaction, game: Game) -> inbox.Values:
    guest = ties.name_of_guest(game, left.guest_id) if left.guest_id else ""
    return {**title_values(game), "reaction": left.reaction, "guest": guest}


def _word(notice: Notice) -> str:
    if notice.sender:
        # Translators: {phrase} is such as "Well done!", and {title} such as "Deal 12".
        sentence = _("{sender} said “{phrase}” after your game: {title}.")
    elif notice.values["guest"]:
        # Translators: {phrase} is such as "Well done!", and {title} such as "Deal 12".
        sentence = _("Guest {guest} said “{phrase}” after your game: {title}.")
    else:  # never a deleted player, whose notices go with them
        # Translators: {phrase} is such as "Well done!", and {title} such as "Deal 12".
        sentence = _("A guest said “{phrase}” after your game: {title}.")
    phrase = Reaction(notice.values["reaction"]).label
    return notice.fill(sentence, phrase=phrase, title=title_in(notice))


inbox.declare({KIND: _word})
