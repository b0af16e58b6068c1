"""The site's way to the solver: requests that are answered by one shared pool of processes.

Every function is safe to call from any thread. A request raises `SolverBusy` at once if too many
are waiting, and its future fails with `SolverFailed` if no answer can come. Cancelling a future
that is still queued drops the request. To add a kind of request, add a function to `tasks` and
one here that names it.
"""

import atexit
import os
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

from games.engine.moves import Line
from games.engine.position import Position
from games.solver.answers import Advice, Difficulty, Solution, Turn
from games.solver.workers.dispatch import Dispatcher, Priority

_TASKS = "games.solver.tasks"
_MAX_WORKERS = 4
_MAX_WAITING = 64  # at each priority
_TIMEOUT_SECONDS = 120  # far beyond any search's budget, as workers yield the CPU to the site

_lock = threading.Lock()
_dispatcher: Dispatcher | None = None


def request_hint(start: Position, steps: Sequence[Line]) -> Future[Advice]:
    """Advice on the position after `steps`, each of which one undo takes back."""
    return _submit(Priority.PLAYER_WAITING, "hint", start, tuple(steps))


def request_verdict(start: Position, steps: Sequence[Line]) -> Future[Advice]:
    """A hint without its line."""
    return _submit(Priority.PLAYER_WAITING, "verdict", start, tuple(steps))


def request_finish(position: Position) -> Future[Solution]:
    return _submit(Priority.BACKGROUND, "finish", position)


def request_turn(start: Position, line: Line) -> Future[Turn]:
    return _submit(Priority.BACKGROUND, "turn", start, line)


def request_difficulties(numbers: Sequence[int]) -> Future[dict[int, Difficulty | None]]:
    """None for a deal that the solver does not win."""
    return _submit(Priority.BACKGROUND, "difficulties", tuple(numbers))


def request_par(position: Position) -> Future[Solution]:
    return _submit(Priority.BACKGROUND, "par", position)


def request_winnable(numbers: Sequence[int]) -> Future[list[int]]:
    """Those of the numbered deals that the solver wins."""
    return _submit(Priority.BACKGROUND, "winnable", tuple(numbers))


def warm_up() -> None:
    """Block until a worker has compiled the kernels and can answer."""
    request_winnable(()).result()


@atexit.register
def shutdown() -> None:
    """Stop the workers and fail the unanswered requests. A later request starts afresh."""
    global _dispatcher
    with _lock:
        stopping, _dispatcher = _dispatcher, None
    if stopping:
        stopping.close()


def _submit(priority: Priority, task: str, *arguments: object) -> Future[Any]:
    global _dispatcher
    with _lock:
        if _dispatcher is None:
            workers = min(max((os.cpu_count() or 1) // 2, 1), _MAX_WORKERS)
            _dispatcher = Dispatcher(_TASKS, workers, _MAX_WAITING, _TIMEOUT_SECONDS)
        return _dispatcher.submit(priority, task, *arguments)
