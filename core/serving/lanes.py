"""A bound on how many do one kind of work at once, with a short and fair queue."""

import threading
import time
from collections import deque
from concurrent.futures import Future

from core.refusals import Overloaded

SLOW_SECONDS = 0.1

Turn = Future[None]  # done when the turn comes, or failed with `Overloaded`
_Queues = dict[str, deque[Turn]]


class Lane:
    """Addresses take turns, and so do urgent and ordinary requests. Safe from any thread."""

    def __init__(
        self, *, at_once: int, passing: int = 0, most_waiting: int = 0, patience: float = 0
    ) -> None:
        """Up to `passing` more may go past turns that have lasted `SLOW_SECONDS`."""
        self.patience = patience  # in seconds
        self._at_once, self._passing, self._most_waiting = at_once, passing, most_waiting
        self._lock = threading.Lock()
        self._running: dict[Turn, float] = {}  # since when
        # For urgent requests and for the rest. Whichever was served last goes to the end.
        self._waiting: dict[bool, _Queues] = {True: {}, False: {}}
        self._places: dict[Turn, tuple[_Queues, str]] = {}
        self._is_watched = False

    def ask(self, address: str, *, urgent: bool = False) -> Turn:
        """Call `leave` with it afterwards, whether or not it has come."""
        turn: Turn = Future()
        with self._lock:
            queues = self._waiting[urgent]
            (queue := queues.setdefault(address, deque())).append(turn)
            self._places[turn] = (queues, address)
            self._admit()
            if len(self._places) > self._most_waiting:
                self._turn_one_away(queue)
            if self._passing and self._places and not self._is_watched:
                self._is_watched = True
                threading.Thread(target=self._watch, name="lane", daemon=True).start()
        return turn

    def has_waiting(self, address: str) -> bool:
        with self._lock:
            return any(address in queues for queues in self._waiting.values())

    def wait(self, turn: Turn) -> None:
        """Raises `Overloaded` if the turn does not come in time."""
        try:
            turn.result(self.patience)
        except TimeoutError:
            self.leave(turn)
            raise Overloaded from None

    def leave(self, turn: Turn) -> None:
        with self._lock:
            if turn in self._places:
                self._remove(turn)
            self._running.pop(turn, None)
            self._admit()

    def _admit(self) -> None:
        while self._places and self._has_room():
            urgent, queues = next(item for item in self._waiting.items() if item[1])
            address = next(iter(queues))
            queues[address] = queues.pop(address)
            self._waiting[urgent] = self._waiting.pop(urgent)
            turn = self._remove(queues[address][0])
            self._running[turn] = time.monotonic()
            turn.set_result(None)

    def _has_room(self) -> bool:
        slow = sum(since < time.monotonic() - SLOW_SECONDS for since in self._running.values())
        return len(self._running) < self._at_once + min(slow, self._passing)

    def _watch(self) -> None:
        """A turn becomes slow without anything happening."""
        while True:
            time.sleep(SLOW_SECONDS / 2)
            with self._lock:
                self._admit()
                if not self._places:
                    self._is_watched = False
                    return

    def _turn_one_away(self, newcomers: deque[Turn]) -> None:
        """From the longest queue, so that a flood from one address shuts out only that address."""
        others = (queue for queues in self._waiting.values() for queue in queues.values())
        self._remove(max([newcomers, *others], key=len)[-1]).set_exception(Overloaded())

    def _remove(self, turn: Turn) -> Turn:
        queues, address = self._places.pop(turn)
        queues[address].remove(turn)
        if not queues[address]:
            del queues[address]
        return turn
