"""Casual games, on numbered deals: started here, or played offline and sent whole."""

import datetime as dt
import json
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files

from django.db import IntegrityError
from django.utils import timezone

from accounts.visitors import Visitor
from core.refusals import Refusal
from games import limits
from games.dealing import stock
from games.dealing.creating import Started, create_game, store_begun, unsaved_game
from games.engine.deals import numbered_deal
from games.engine.variants import STANDARD, Variant
from games.limits import NEW_GAMES
from games.models import Game, Layout, Unranked
from games.modes import CASUAL
from games.play.loaded import Play
from games.play.log import PendingEntry
from games.refusals import CommandRefused, TimeRunsBack
from games.solver.answers import Difficulty
from games.wire.commands import OfflineCommand, command_of

_OFFLINE_TERMS = replace(CASUAL.terms, ranked=False, unranked_reason=Unranked.OFFLINE.value)


def start_casual(
    visitor: Visitor,
    deal: int | None = None,
    difficulty: Difficulty | None = None,
    variant: Variant = STANDARD,
) -> Started:
    """Starts a casual game. A deal given by number may be of any variant, or unwinnable."""
    NEW_GAMES.spend(visitor)
    number = winnable_deal(variant, difficulty) if deal is None else deal
    return Started(create_game(visitor, CASUAL, Layout.objects.numbered(number, variant)))


def winnable_deal(variant: Variant, difficulty: Difficulty | None) -> int:
    """Returns the number of a deal that can be won. It never waits for the solver.

    The reserve cannot run out, but it is small enough for a regular player to meet a deal twice.
    """
    try:
        number = stock.take(stock.Shelf(stock.Kind.NUMBERED, variant, difficulty)).number
    except stock.OutOfStock:
        number = None
    return number or random.SystemRandom().choice(_reserve(variant, difficulty))


def easy_deal() -> int:
    """Returns the number of an easy deal, and takes none from the stock: it may never be played."""
    return random.SystemRandom().choice(_reserve(STANDARD, Difficulty.EASY))


@cache
def _reserve(variant: Variant, difficulty: Difficulty | None) -> list[int]:
    """Returns the fitting deals among the first few thousand, which `scripts/stock` has rated."""
    rated = json.loads(files(__package__).joinpath("reserve.json").read_text())
    wanted = {level[0] for level in Difficulty if difficulty in (None, level)}
    letters = "".join(rated[str(variant)])  # a letter for each deal
    return [number for number, letter in enumerate(letters, 1) if letter in wanted]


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
    game = unsaved_game(visitor, CASUAL, layout, terms=_OFFLINE_TERMS, offline_key=key)
    play = Play(game)
    pending = [_judge_offline(play, command) for command in commands]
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


def _judge_offline(play: Play, command: OfflineCommand) -> PendingEntry:
    number = play.history.seq + 1
    if command.at_ms < play.history.at_ms:
        raise TimeRunsBack(number=number)
    try:
        asked = command_of(command)
        play.require_allowed(asked)
        pending = play.judge_at(asked, command.at_ms)
    except Refusal as refusal:
        raise CommandRefused(number=number, why=refusal).as_for(refusal) from None
    play.accept(pending)
    return pending
