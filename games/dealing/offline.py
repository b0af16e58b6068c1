"""Casual games that were played with no connection, and are sent whole."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from django.db import IntegrityError
from django.utils import timezone

from accounts.visitors import Visitor
from core.refusals import Refusal
from games import limits
from games.dealing.creating import Started, store_begun, unsaved_game
from games.engine.deals import numbered_deal
from games.engine.variants import STANDARD, Variant
from games.limits import NEW_GAMES
from games.models import Game, Layout, Unranked
from games.modes import CASUAL
from games.play.loaded import Play
from games.play.log import PendingEntry
from games.refusals import CommandRefused, TimeRunsBack
from games.wire.commands import OfflineCommand, command_of

TERMS = replace(CASUAL.terms, ranked=False, unranked_reason=Unranked.OFFLINE.value)


def store_offline(
    visitor: Visitor,
    key: str,
    deal: int,
    commands: Sequence[OfflineCommand],
    age_ms: int = 0,
    variant: Variant = STANDARD,
) -> Started:
    """Stores a whole game or none of it, once for each key. It was dealt `age_ms` ago."""
    if sent := _sent_before(visitor, key):
        return sent
    NEW_GAMES.spend(visitor)
    limits.spend_on_commands(visitor, len(commands))
    layout = Layout.of(numbered_deal(deal, variant))
    game = unsaved_game(visitor, CASUAL, layout, terms=TERMS, offline_key=key)
    play = Play(game)
    pending = [_judge(play, command) for command in commands]
    game.layout = Layout.objects.numbered(deal, variant)
    game.started_at = timezone.now() - dt.timedelta(milliseconds=max(age_ms, play.history.at_ms))
    try:
        return store_begun(play, pending)
    except IntegrityError:  # it was sent twice at once
        if sent := _sent_before(visitor, key):
            return sent
        raise


def _sent_before(visitor: Visitor, key: str) -> Started | None:
    game = Game.objects.played_by(visitor).exclude(offline_key="").filter(offline_key=key).first()
    return Started(game, is_new=False) if game else None


def _judge(play: Play, command: OfflineCommand) -> PendingEntry:
    number = play.history.seq + 1
    if command.at_ms < play.history.at_ms:
        raise TimeRunsBack(number=number)
    try:
        asked = command_of(command)
        play.require_allowed(asked)
        pending = play.judge_at(asked, command.at_ms)
    except Refusal as refusal:
        raise CommandRefused(number=number, why=str(refusal)).as_for(refusal) from None
    play.accept(pending)
    return pending
