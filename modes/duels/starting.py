"""Storing a duel and dealing its games, once it is known who plays. Each needs a transaction."""

import datetime as dt
import random
from dataclasses import replace
from typing import NamedTuple

from django.utils import timezone

from accounts.visitors import Visitor
from core.limits import Allowance
from core.realtime import pubsub
from core.words import gettext_noop
from games.contests import entrants
from games.dealing.creating import unsaved_game
from games.models import Entrant, Game, StockedDeal
from games.play import endings, first_look, log
from games.play.endings import outcome_of
from games.play.loaded import Play
from games.play.log import Packing, PendingEntry
from modes.duels.bots import Level, play_out
from modes.duels.mode import DUEL
from modes.duels.models import ATTEMPT_LASTS, OPEN_FOR, Duel, Kind, Role, Side, Unmatched

COUNTDOWN = dt.timedelta(seconds=3)
NEW_DUELS = Allowance(gettext_noop("new duels"), per_player=20, per_address=120)


class BotGame(NamedTuple):
    """A bot's game that has been played to its end, and is not stored yet."""

    deal: StockedDeal
    level: Level
    game: Game
    pending: list[PendingEntry]
    packing: Packing


def start_live(
    deal: StockedDeal, first: Side, second: Side, *, starts_at: dt.datetime | None = None
) -> None:
    starts_at = starts_at or timezone.now() + COUNTDOWN
    duel = _open(deal, Duel(id=first.pk, kind=Kind.LIVE, is_rated=True), starts_at)
    for role, side in ((Role.FIRST, first), (Role.SECOND, second)):
        _enter(duel, side, role, starts_at)


def start_challenge(deal: StockedDeal, first: Side, rival_id: int) -> None:
    starts_at = timezone.now() + COUNTDOWN
    duel = Duel(id=first.pk, kind=Kind.CHALLENGE, open_until=starts_at + OPEN_FOR)
    _enter(_open(deal, duel, starts_at), first, Role.FIRST, starts_at)
    Side.objects.create(duel=duel, role=Role.SECOND, player_id=rival_id)


def take_on(duel: Duel, second: Side) -> None:
    """Gives an open duel its second person. The caller holds its lock."""
    if duel.kind == Kind.BOT:
        duel.kind, duel.is_rated = Kind.RECORDING, True
    duel.open_until = None
    duel.save(update_fields=["kind", "is_rated", "open_until"])
    _enter(duel, second, Role.SECOND, timezone.now() + COUNTDOWN)
    pubsub.publish_on_commit(duel.first.topic, {})


def play_for_bot(deal: StockedDeal, level: Level) -> BotGame:
    """Plays a bot's game. Call it before the transaction, which on SQLite holds up all moves."""
    now = timezone.now()
    # With no player, it replays like any other game, and no query over players can find it.
    game = unsaved_game(
        Visitor(),
        DUEL,
        deal.as_layout(),
        terms=replace(DUEL.terms, contest=True, deadline_ends_game=True, counts_on_profile=False),
        bot_name=level.name,
        started_at=now,
        deadline=now + ATTEMPT_LASTS,
    )
    pending = play_out(Play(game), deal, level.style, random.Random())
    # Dated back, so that it is a finished game like any other recording.
    game.started_at -= game.moment_at(pending[-1].entry.at_ms) - now
    game.deadline, game.awaits_deadline = game.started_at + ATTEMPT_LASTS, False
    return BotGame(deal, level, game, pending, log.prepare_opening(pending))


def start_against_bot(bot: BotGame, first: Side, unmatched: Unmatched | None) -> None:
    """Starts a duel with a bot. The attempt waits to be a recording, unless it is `unmatched`."""
    starts_at = timezone.now() + COUNTDOWN
    duel = Duel(id=first.pk, kind=Kind.BOT, bot_level=bot.level.key, unmatched=unmatched or "")
    duel.open_until = None if unmatched else starts_at + OPEN_FOR
    contest = _open(bot.deal, duel, starts_at).contest
    _enter(duel, first, Role.FIRST, starts_at)
    bot.game.layout, bot.game.embargo = contest.layout, contest.embargo
    log.store_opening(bot.pending, bot.packing)
    # Not through `endings.record`: a bot's ending concerns no leaderboard, screening or inbox.
    history = bot.pending[-1].history
    result = endings.result_of(bot.game, history)
    result.save(force_insert=True)
    entrant = Entrant.objects.create(contest=contest, game=bot.game, **outcome_of(result, history))
    Side.objects.create(duel=duel, role=Role.BOT, entrant=entrant)


def _open(deal: StockedDeal, duel: Duel, starts_at: dt.datetime) -> Duel:
    last_start = duel.open_until + COUNTDOWN if duel.open_until else starts_at
    duel.contest = entrants.open_contest(
        deal.as_layout(),
        closes_at=last_start + first_look.GRACE + ATTEMPT_LASTS,
        one_start=duel.kind == Kind.LIVE,
        private=True,
    )
    duel.save(force_insert=True)
    return duel


def _enter(duel: Duel, side: Side, role: Role, starts_at: dt.datetime) -> None:
    side.duel, side.role = duel, role
    side.entrant = entrants.enter(
        duel.contest, side.holder, DUEL, starts_at=starts_at, lasts=ATTEMPT_LASTS
    )
    side.save(force_insert=side._state.adding)
    pubsub.publish_on_commit(side.topic, {})
