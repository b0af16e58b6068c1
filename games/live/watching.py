"""Watching a game: a spectator's socket, the feed that a process shares, and the player's end."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from django.utils import translation

from accounts.access.sockets import identify
from core.realtime import pubsub
from core.realtime.feeds import REFRESH_SECONDS, Feed
from core.realtime.queries import long_query, query
from core.realtime.sockets import CLOSE_NO_LONGER_ALLOWED, ListeningConsumer, encode
from core.realtime.sweeps import Sweep
from core.refusals import Refusal
from games.access.sight import Watching, no_longer_watchable, watchable_game
from games.models import Game
from games.play.deadlines import settle
from games.play.endings import Change, Ending
from games.play.loaded import Play
from games.play.selectors import find_game
from games.wire import states
from games.wire.states import State

_ANNOUNCE_SECONDS = 0.05  # a crowd arriving together is announced once
_WATCHERS = Sweep(4, no_longer_watchable)

# A process that dies cannot say that its spectators have gone.
LEASE_SECONDS = 3 * REFRESH_SECONDS


def tell_watchers(ending: Ending, **kwargs: Any) -> None:
    """Announces the end of a game with a deadline, which may have no playing socket to do so."""
    if ending.game.deadline and ending.change is Change.ENDED:
        pubsub.publish_on_commit(f"ending.{ending.game.pk}", {})


def _load(game: Game) -> tuple[Play, State]:
    play = Play.load(game, is_just_read=True)
    settle(play)
    return play, states.state(play)


def _present_state(play: Play) -> State:
    play.catch_up()
    settle(play)
    return states.state(play)


class GameFeed(Feed):
    """The latest state of one game, for all in this process who follow it."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.state: State | None = None
        self.text = ""
        self.spectators = 0  # fewer than its members, since a race's room is one too
        self._play: Play | None = None
        self._announcing: asyncio.TimerHandle | None = None
        self._subscriptions.add(f"game.{key}", lambda message: self._take(message["state"]))
        self._subscriptions.add(f"player.{key}", lambda message: self.announce())
        self._subscriptions.add(f"ending.{key}", lambda message: self.mark_stale())

    async def refresh(self) -> None:
        self.announce()
        play = self._play
        if play and play.history.is_over:
            return
        # A first look moves the game's start, which a loaded game would not learn of.
        if not play or (play.game.is_unseen and not play.history.seq):
            game = await query(find_game, self.key)
            self._play, state = await (long_query if game.is_long else query)(_load, game)
        else:
            state = await query(_present_state, play)
        self._take(state)

    def announce(self) -> None:
        """Tells the player's socket, shortly, that this process follows the game."""
        if not self._announcing:
            self._announcing = asyncio.get_running_loop().call_later(_ANNOUNCE_SECONDS, self._say)

    def close(self) -> None:
        super().close()
        if self._announcing:
            self._announcing.cancel()
        self._say()

    def _say(self) -> None:
        self._announcing = None
        spectators = self.spectators if self.members else None
        pubsub.publish(
            f"audience.{self.key}", {"process": pubsub.THIS_PROCESS, "spectators": spectators}
        )

    def _take(self, state: State) -> None:
        if self.state and state["seq"] < self.state["seq"]:
            return
        is_new = not self.state or state["seq"] > self.state["seq"]
        self.state, self.text = state, encode(state)  # so that those who join get the present time
        if is_new:
            self.mark_changed()


class WatchConsumer(ListeningConsumer):
    seq = -1

    async def connect(self) -> None:
        game_id = self.scope["url_route"]["kwargs"]["game_id"]
        self.visitor = await identify(self)
        await query(watchable_game, self.visitor, game_id)
        await self.accept()
        self.feed = GameFeed.join(game_id, self.tell)
        self.count(+1)
        self.on_end.callback(self.feed.leave, self.tell)
        self.on_end.callback(self.count, -1)
        watching = Watching(self.visitor, game_id)
        self.on_end.enter_context(_WATCHERS.checking(watching, self.turn_away))

    def turn_away(self, refusal: Refusal) -> None:
        with translation.override(self.language):
            self.hang_up(CLOSE_NO_LONGER_ALLOWED, {"type": "refused", **refusal.as_json()})

    def count(self, change: int) -> None:
        self.feed.spectators += change
        self.feed.announce()

    async def tell(self, feed: GameFeed) -> None:
        if feed.state and feed.state["seq"] > self.seq:
            self.seq = feed.state["seq"]
            await self.say_text(feed.text)


class Audience:
    """The processes that follow a player's game. It is published only while there are any."""

    def __init__(self, play: Play, on_count: Callable[[int], None]) -> None:
        self._play, self._on_count = play, on_count
        self._leases: dict[str, tuple[float, int]] = {}  # by process: until when, and how many
        self._count = 0

    def hear(self, message: pubsub.Message) -> None:
        """Notes how many of a process's sockets watch: None once it no longer follows."""
        is_new = message["process"] not in self._leases
        seconds = 0 if message["spectators"] is None else LEASE_SECONDS
        self._leases[message["process"]] = (time.monotonic() + seconds, message["spectators"] or 0)
        self._recount()
        if is_new:  # a move may have come since it read the database
            self.publish()

    def publish(self) -> None:
        if self._leases and self._recount():
            pubsub.publish(f"game.{self._play.game.pk}", {"state": states.state(self._play)})

    def _recount(self) -> bool:
        """Drops the leases that have run out, and returns whether any is left."""
        now = time.monotonic()
        self._leases = {name: lease for name, lease in self._leases.items() if lease[0] > now}
        count = sum(spectators for _, spectators in self._leases.values())
        if count != self._count:
            self._count = count
            self._on_count(count)
        return bool(self._leases)
