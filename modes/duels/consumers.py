"""A player's socket on their duel. Closing it cancels a seek, or tells a live rival they left."""

import datetime as dt
import secrets
from collections.abc import Callable
from contextlib import suppress

from django.utils import timezone, translation

from accounts.access.sockets import identify
from core.realtime import feeds
from core.realtime.background import spawn
from core.realtime.queries import long_query, query
from core.refusals import Refusal
from games.contests.feeds import ContestConsumer, ContestFeed, Update
from games.engine.cards import SUITS
from games.play import first_look
from games.wire.states import Progress, State
from modes.duels import seeking, states
from modes.duels.models import Duel, Kind, Seek, Side, topic_of
from modes.duels.states import DuelPhase

_WHEN_QUIET_SECONDS = 20
# At the start a page leaves for the table, so the rival is followed only for a socket that stays.
_LEAVING_SECONDS = 1


class DuelFeed(ContestFeed[Seek | Side]):
    """One player's view of a duel. Its key is the id of a seek, and then of the side it becomes."""

    def __init__(self, key: str) -> None:
        super().__init__(key, topic_of(key))
        self.steps: list[Progress] = []  # the rival's
        self._steps_are_of: str | None = None  # a game whose log need not be read again

    async def read(self) -> Seek | Side:
        found = await query(seeking.find, self.key)
        if not isinstance(found, Duel):
            return found
        own = next(side for side in found.people if side.pk == self.key)
        game = states.game_to_follow(own)
        if game and game.pk != self._steps_are_of:
            is_live = found.kind == Kind.LIVE  # its later steps are heard
            ask = long_query if game.is_long else query
            self.steps = await ask(states.steps_of, game) if game.last_played_at else []
            self._steps_are_of = game.pk if is_live or own.rival.is_over else None
        return own

    def games_to_follow(self, own: Seek | Side) -> list[str]:
        game = states.game_to_follow(own)
        return [game.pk] if game and isinstance(own, Side) and own.duel.kind == Kind.LIVE else []

    def take_state(self, state: State) -> None:
        super().take_state(state)
        home = tuple(state["foundations"][suit] for suit in SUITS)
        self.steps.append(
            Progress(state["elapsed_ms"], sum(home), state["moves"], foundations=home)
        )

    def next_alarm(self, own: Seek | Side) -> tuple[float, Callable[[], None]] | None:
        """Returns when a seek is overdue, the countdown ends, or the rival's next step unfolds."""
        if isinstance(own, Seek):
            seconds = (seeking.OVERDUE - own.waited).total_seconds()
            return (seconds, self.mark_stale) if seconds > 0 else None
        if not own.running_game:
            return None
        if states.phase_of(own) is DuelPhase.COUNTDOWN:
            return -own.running_game.ms_at(timezone.now()) / 1000, self.mark_changed
        known_ms = states.unfolded_ms(own)
        if known_ms < 0:
            return None
        if own.duel.kind == Kind.LIVE and own.rival.running_game and not self._steps_are_of:
            return _LEAVING_SECONDS, self.mark_stale
        end_ms = own.rival.entrant and own.rival.entrant.elapsed_ms
        moments = [*(step.elapsed_ms for step in self.steps), end_ms or 0]
        next_ms = next((moment for moment in moments if moment > known_ms), None)
        return ((next_ms - known_ms) / 1000, self.mark_changed) if next_ms else None

    def seconds_to_refresh(self) -> float:
        """Returns a long wait against a finished attempt, when nobody else can change anything.

        That is only once the player's clock runs, since nothing announces their first look.
        """
        own = self.stored
        is_quiet = isinstance(own, Side) and own.rival.is_over and states.unfolded_ms(own) >= 0
        return _WHEN_QUIET_SECONDS if is_quiet else feeds.REFRESH_SECONDS


class DuelConsumer(ContestConsumer):
    is_paired = False
    is_the_player = False  # a token only listens

    async def connect(self) -> None:
        duel_id = self.scope["url_route"]["kwargs"]["duel_id"]
        visitor = await identify(self)
        own_id, is_seeking = await query(seeking.own_id, visitor, duel_id)
        self.is_the_player = not visitor.by_token
        if is_seeking and self.is_the_player:
            await self.hold(own_id)
        await self.accept()
        feed = DuelFeed.join(own_id, self.tell)
        feed.mark_stale()  # the table's first look may have started the clock since it read
        self.on_end.callback(feed.leave, self.tell)
        self.on_end.callback(self.leave_table, feed)

    async def hold(self, seek_id: str) -> None:
        """Marks the seek as held by this socket, and as left once the socket closes."""
        row, name = Seek.objects.filter(pk=seek_id), secrets.token_hex(8)
        await query(row.update, socket=name, left_at=None)

        async def leave() -> None:
            with suppress(Refusal):  # the filter leaves the mark of a newer socket alone
                await query(row.filter(socket=name).update, left_at=timezone.now())

        self.on_end.callback(lambda: self.is_paired or spawn(leave()))

    def leave_table(self, feed: DuelFeed) -> None:
        """Marks a live duel's side as left. Any other socket of its player takes the mark off."""
        own = feed.stored
        if self.is_the_player and isinstance(own, Side) and own.duel.kind == Kind.LIVE:
            game = own.running_game
            if game and not first_look.is_awaited(game):  # or it is on its way to the table
                spawn(_mark_left(own, timezone.now()))

    async def tell(self, feed: DuelFeed) -> None:
        if not (own := feed.stored):
            return
        self.is_paired = isinstance(own, Side)
        if self.is_the_player and isinstance(own, Side) and own.left_at:
            own.left_at = None
            spawn(_mark_left(own, None))
        with translation.override(self.language):  # for the name of a bot, or of someone gone
            state = states.duel_state(own, feed.steps)
        await self.send_if_changed(Update(state))


async def _mark_left(side: Side, moment: dt.datetime | None) -> None:
    """Stores when a player left, or that they are back. The rival's feed soon reads it anyway."""
    with suppress(Refusal):
        await query(Side.objects.filter(pk=side.pk).update, left_at=moment)
