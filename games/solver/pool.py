"""The site's way to the solver: requests that are answered by one shared pool of processes.

Every function is safe to call from any thread. A request raises `SolverBusy` at once if too many
are waiting, and its future fails with `SolverFailed` if no answer can come. Cancelling a future
that is still queued drops the request. Requests that name their `asker` are served in turn, one at
a time for each player. To add a kind of request, add a function to `tasks` and one here that
names it.

The workers are processes of low priority, so a search never delays a move, and the site's own
process never imports Numba.
"""

import atexit
import os
import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from functools import partial, reduce
from typing import Any

from games.engine.moves import Line, Move
from games.engine.position import Position
from games.engine.rules import play_line
from games.solver import memory
from games.solver.answers import Advice, Difficulty, Solution, Turn, Verdict
from games.solver.workers.dispatch import Dispatcher
from games.solver.workers.turns import NOBODY, Asker, Load, Priority, Search

_TASKS = "games.solver.tasks"
_LEAST_WORKERS, _MAX_WORKERS = 2, 4  # with one, a hard search would hold up everybody
_MAX_WAITING = 64  # at each priority
_TIMEOUT_SECONDS = 120  # far beyond any search's budget, as workers yield the CPU to the site

# The host's limit on searches at once, set before the first request. 0 leaves it to the cores.
most_workers = 0

_lock = threading.Lock()
_dispatcher: Dispatcher | None = None


def request_hint(
    start: Position, steps: Sequence[Line], *, asker: Asker = NOBODY, end: Position | None = None
) -> Search[Advice]:
    """Advice on the position after `steps`, each of which one undo takes back.

    `end` is that position, for a caller that has it already.
    """
    return _advise("hint", start, tuple(steps), asker, end)


def request_verdict(
    start: Position, steps: Sequence[Line], *, asker: Asker = NOBODY, end: Position | None = None
) -> Search[Advice]:
    """A hint without its line."""
    return _advise("verdict", start, tuple(steps), asker, end)


def request_finish(position: Position, *, asker: Asker = NOBODY) -> Search[Solution]:
    return _solve("finish", position, Priority.BACKGROUND, asker)


def request_turn(start: Position, line: Line, *, asker: Asker = NOBODY) -> Search[Turn]:
    return _submit(Priority.BACKGROUND, "turn", start, line, asker=asker)


def request_losing_alternatives(
    choices: Sequence[tuple[Position, Move]], *, asker: Asker = NOBODY
) -> Search[list[int]]:
    """For each move, how many others there were if a small search proves all lost, or else 0."""
    return _submit(Priority.BACKGROUND, "losing_alternatives", tuple(choices), asker=asker)


def request_difficulty(position: Position, *, asker: Asker = NOBODY) -> Search[Difficulty | None]:
    return _solve("difficulty", position, Priority.BACKGROUND, asker)


def request_par(
    position: Position, *, asker: Asker = NOBODY, priority: Priority = Priority.BACKGROUND
) -> Search[Solution]:
    return _solve("par", position, priority, asker)


def request_thorough_par(position: Position, *, asker: Asker = NOBODY) -> Search[Solution]:
    return _solve("thorough_par", position, Priority.DEALING, asker)


def request_rating(
    positions: Sequence[Position], *, asker: Asker = NOBODY, priority: Priority
) -> Search[list[Difficulty | None]]:
    """The difficulty of each, or None unless the solver soon wins it."""
    return _submit(priority, "rate_for_dealing", tuple(positions), asker=asker)


def request_two_wins(
    positions: Sequence[Position], *, asker: Asker = NOBODY, priority: Priority
) -> Search[list[tuple[Line, Line] | None]]:
    """A short line and a longer one for each, or None unless the solver soon wins it."""
    return _submit(priority, "two_wins", tuple(positions), asker=asker)


def request_winnable(
    numbers: Sequence[int], *, asker: Asker = NOBODY, priority: Priority = Priority.BACKGROUND
) -> Search[list[int]]:
    """Those of the numbered deals that the solver wins."""
    return _submit(priority, "winnable", tuple(numbers), asker=asker)


def request_in_spare_time(function: str, *arguments: object) -> Search[Any]:
    """Requests a call of "module:function", which every other kind of request goes ahead of."""
    return _submit(Priority.SPARE_TIME, function, *arguments)


def warm_up() -> None:
    """Block until a worker has compiled the kernels and can answer."""
    request_winnable(()).result()


def load() -> Load:
    """This process's searches. Asking starts no worker."""
    with _lock:
        return _dispatcher.load() if _dispatcher else Load()


@atexit.register
def shutdown() -> None:
    """Stop the workers and fail the unanswered requests. A later request starts afresh."""
    global _dispatcher
    with _lock:
        stopping, _dispatcher = _dispatcher, None
    if stopping:
        stopping.close()
    memory.forget()


def _advise(
    task: str, start: Position, steps: tuple[Line, ...], asker: Asker, end: Position | None
) -> Search[Advice]:
    """The way back from a lost position depends on the way there, and no other answer does."""
    anywhere = (task, end or reduce(play_line, steps, start))
    this_way = (*anywhere, hash((start, steps)))
    recall = partial(memory.recall, anywhere, this_way)
    search = _submit(Priority.PLAYER_WAITING, task, start, steps, asker=asker, recall=recall)
    return _remember(
        search, lambda advice: this_way if advice.verdict is Verdict.LOST else anywhere
    )


def _solve(task: str, position: Position, priority: Priority, asker: Asker) -> Search[Any]:
    key = (task, position)
    recall = partial(memory.recall, key)
    return _remember(_submit(priority, task, position, asker=asker, recall=recall), lambda _: key)


def _remember(search: Search[Any], key_of: Callable[[Any], Hashable]) -> Search[Any]:
    def keep(done: Future[Any]) -> None:
        if not done.cancelled() and not done.exception():
            memory.keep(key_of(done.result()), done.result())

    search.add_done_callback(keep)
    return search


def _submit(priority: Priority, task: str, *arguments: object, **options: Any) -> Search[Any]:
    global _dispatcher
    with _lock:
        if _dispatcher is None:
            by_cores = min(max((os.cpu_count() or 1) // 2, _LEAST_WORKERS), _MAX_WORKERS)
            workers = most_workers or by_cores
            _dispatcher = Dispatcher(_TASKS, workers, _MAX_WAITING, _TIMEOUT_SECONDS)
        return _dispatcher.submit(priority, task, *arguments, **options)
