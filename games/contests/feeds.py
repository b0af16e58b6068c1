"""The feed that a contest's sockets share, and the socket that is told from it."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from typing import Generic, TypeVar

from core.realtime.feeds import Feed
from core.realtime.sockets import ListeningConsumer, encode
from games.engine.history import Status
from games.live.watching import GameFeed
from games.wire.states import State

Stored = TypeVar("Stored")


class ContestFeed(Feed, Generic[Stored]):
    """What a mode has stored about a contest, with the latest state of the games that it follows.

    A mode supplies `read` and `games_to_follow`. A message on `topic` has it read again.
    """

    def __init__(self, key: str, topic: str) -> None:
        super().__init__(key)
        self.stored: Stored | None = None
        self.games: dict[str, State] = {}
        self._followed: dict[str, GameFeed] = {}
        self._alarm: asyncio.TimerHandle | None = None
        self._subscriptions.add(topic, lambda message: self.mark_stale())

    async def read(self) -> Stored:
        raise NotImplementedError

    def games_to_follow(self, stored: Stored) -> Collection[str]:
        """Returns the ids of the games whose moves are to be heard as they are made."""
        raise NotImplementedError

    def next_alarm(self, stored: Stored) -> tuple[float, Callable[[], None]] | None:
        """Returns the seconds until time alone changes something, and what to call then."""
        return None

    @property
    def is_loaded(self) -> bool:
        return self.stored is not None and self.games.keys() >= self._followed.keys()

    async def refresh(self) -> None:
        self.stored = await self.read()
        self._follow(set(self.games_to_follow(self.stored)))
        self.mark_changed()

    def mark_changed(self) -> None:
        """Has the members told, and sets the alarm for the next change."""
        super().mark_changed()
        self._cancel_alarm()
        if self.stored is not None and (alarm := self.next_alarm(self.stored)):
            self._alarm = asyncio.get_running_loop().call_later(*alarm)

    def take_state(self, state: State) -> None:
        self.games[state["id"]] = state

    def close(self) -> None:
        super().close()
        self._follow(set())
        self._cancel_alarm()

    def _follow(self, game_ids: set[str]) -> None:
        for game_id in game_ids - self._followed.keys():
            self._followed[game_id] = GameFeed.join(game_id, self._hear_game)
        for game_id in self._followed.keys() - game_ids:
            self._followed.pop(game_id).leave(self._hear_game)

    async def _hear_game(self, feed: GameFeed) -> None:
        if not feed.state or feed.key not in self._followed:
            return
        self.take_state(feed.state)
        if feed.state["status"] == Status.PLAYING:
            self.mark_changed()
        else:  # a game that has ended has a stored outcome, which must be read
            self.mark_stale()

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()


class Update:
    """A contest's state, ready to send to any number of sockets."""

    def __init__(self, state: Mapping[str, object]) -> None:
        self.text = encode(state)
        countdowns = ("starts_in_ms", "ends_in_ms", "open_for_ms")
        self.timeless = {name: value for name, value in state.items() if name not in countdowns}


class ContestConsumer(ListeningConsumer):
    """A socket that is sent a contest's state whenever more than its countdowns has changed."""

    _last_sent: object = None

    async def send_if_changed(self, update: Update) -> None:
        if update.timeless != self._last_sent:
            self._last_sent = update.timeless
            await self.say_text(update.text)
