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
from weakref import WeakValueDictionary

from games.engine.moves import Line, Move
from games.engine.position import Position
from games.engine.rules import play_line
from games.solver import memory
from games.solver.analysis import SLOW, Analysis
from games.solver.answers import Advice, Difficulty, Proof, Solution, Turn, Verdict
from games.solver.workers.dispatch import Dispatcher
from games.solver.workers.turns import NOBODY, Asker, Load, Priority, Search

TASKS = "games.solver.tasks"
_LEAST_WORKERS, _MAX_WORKERS = 2, 4  # with one, a hard search would hold up everybody
_MAX_WAITING = 64  # at each priority
_TIMEOUT_SECONDS = 120  # far beyond any search's budget, as workers yield the CPU to the site

# The host's limit on searches at once, set before the first request. 0 leaves it to the cores.
most_workers = 0

_lock = threading.Lock()
_dispatcher: Dispatcher | None = None
_last_analyses: WeakValueDictionary[Asker, Search[Analysis]] = WeakValueDictionary()


def request_hint(
    start: Position, steps: Sequence[Line], *, asker: Asker = NOBODY, end: Position | None = None
) -> Search[Advice]:
    """Requests advice on the position after `steps`, each of which one undo takes back.

    `end` is that position, for a caller that has it already.
    """
    return _advise("hint", start, tuple(steps), asker, end)


def request_verdict(
    start: Position, steps: Sequence[Line], *, asker: Asker = NOBODY, end: Position | None = None
) -> Search[Advice]:
    """Requests a hint without its line."""
    return _advise("verdict", start, tuple(steps), asker, end)


def request_analysis(analysis: Analysis, *, asker: Asker) -> Search[Analysis]:
    """Requests an analysis's next part, and cancels any that the asker still has queued."""
    if left_behind := _last_analyses.get(asker):
        left_behind.cancel()
    priority = Priority.BACKGROUND if analysis.next_depth in SLOW else Priority.ANALYSIS
    search = _last_analyses[asker] = _submit(priority, "analyse", analysis, asker=asker)
    return search


def request_finish(position: Position, *, asker: Asker = NOBODY) -> Search[Solution]:
    """Requests a short win from a position, in the background."""
    return _solve("finish", position, Priority.BACKGROUND, asker)


def request_turn(start: Position, line: Line, *, asker: Asker = NOBODY) -> Search[Turn]:
    """Requests the point at which a line goes from winnable to lost."""
    return _submit(Priority.BACKGROUND, "turn", start, line, asker=asker)


def request_losing_alternatives(
    choices: Sequence[tuple[Position, Move]], *, asker: Asker = NOBODY
) -> Search[list[int]]:
    """Requests, for each move, the number of other moves if all are proved lost, or else 0."""
    return _submit(Priority.BACKGROUND, "losing_alternatives", tuple(choices), asker=asker)


def request_difficulty(position: Position, *, asker: Asker = NOBODY) -> Search[Difficulty | None]:
    """Requests a position's difficulty, which is None if no win is found."""
    return _solve("difficulty", position, Priority.BACKGROUND, asker)


def request_par(
    position: Position, *, asker: Asker = NOBODY, priority: Priority = Priority.BACKGROUND
) -> Search[Solution]:
    """Requests the short win that sets a layout's par."""
    return _solve("par", position, priority, asker)


def request_thorough_par(position: Position, *, asker: Asker = NOBODY) -> Search[Solution]:
    """Requests a par from a wider search, for a deal that many will play."""
    return _solve("thorough_par", position, Priority.DEALING, asker)


def request_brief_proof(
    position: Position, line: Line, *, asker: Asker = NOBODY, priority: Priority
) -> Search[Proof]:
    """Requests a win no longer than `line`, and the bound that a moment's work gives."""
    return _submit(priority, "brief_proof", position, line, asker=asker)


def request_proof(position: Position, line: Line) -> Search[Proof]:
    """Requests a shortest win, given any that is known. It can take a minute or two of CPU."""
    return _submit(Priority.PROOF, "proof", position, line)


def request_rating(
    positions: Sequence[Position], *, asker: Asker = NOBODY, priority: Priority
) -> Search[list[Difficulty | None]]:
    """Requests the difficulty of each, or None unless the solver soon wins it."""
    return _submit(priority, "rate_for_dealing", tuple(positions), asker=asker)


def request_two_wins(
    positions: Sequence[Position], *, asker: Asker = NOBODY, priority: Priority
) -> Search[list[tuple[Line, Line] | None]]:
    """Requests a short win and a longer one for each, or None unless the solver soon wins it."""
    return _submit(priority, "two_wins", tuple(positions), asker=asker)


def request_winnable(
    numbers: Sequence[int], *, asker: Asker = NOBODY, priority: Priority = Priority.BACKGROUND
) -> Search[list[int]]:
    """Requests those of the numbered deals that the solver wins."""
    return _submit(priority, "winnable", tuple(numbers), asker=asker)


def request_in_spare_time(function: str, *arguments: object) -> Search[Any]:
    """Requests a call of "module:function", which goes ahead of nothing but proofs."""
    return _submit(Priority.SPARE_TIME, function, *arguments)


def warm_up() -> None:
    """Blocks until a worker has the kernels and can answer. Call it before any other request."""
    if _submit(Priority.BACKGROUND, "has_filled_cache").result():
        shutdown()  # The compiler leaves 50 MB behind, which a worker that reads the cache saves.
        request_winnable(()).result()


def load() -> Load:
    """Returns how many searches this process has running and queued. It starts no worker."""
    with _lock:
        return _dispatcher.load() if _dispatcher else Load()


@atexit.register
def shutdown() -> None:
    """Stops the workers and fails the unanswered requests. A later request starts afresh."""
    global _dispatcher
    with _lock:
        stopping, _dispatcher = _dispatcher, None
    if stopping:
        stopping.close()
    memory.forget()


def _advise(
    task: str, start: Position, steps: tuple[Line, ...], asker: Asker, end: Position | None
) -> Search[Advice]:
    """Requests a hint or a verdict, and remembers it by position.

    A lost position is remembered with the way there, since the number of undos depends on that.
    """
    anywhere = (task, end or reduce(play_line, steps, start))
    this_way = (*anywhere, hash((start, steps)))
    recall = partial(memory.recall, anywhere, this_way)
    search = _submit(Priority.PLAYER_WAITING, task, start, steps, asker=asker, recall=recall)
    return _remember(
        search, lambda advice: this_way if advice.verdict is Verdict.LOST else anywhere
    )


def _solve(task: str, position: Position, priority: Priority, asker: Asker) -> Search[Any]:
    """Requests a task on one position, and remembers its answer."""
    key = (task, position)
    recall = partial(memory.recall, key)
    return _remember(_submit(priority, task, position, asker=asker, recall=recall), lambda _: key)


def _remember(search: Search[Any], key_of: Callable[[Any], Hashable]) -> Search[Any]:
    """Has the search's answer remembered when it comes, and returns the search."""

    def keep(done: Future[Any]) -> None:
        if not done.cancelled() and not done.exception():
            memory.keep(key_of(done.result()), done.result())

    search.add_done_callback(keep)
    return search


def _submit(priority: Priority, task: str, *arguments: object, **options: Any) -> Search[Any]:
    """Queues a task, starting the pool if this is the first."""
    global _dispatcher
    with _lock:
        if _dispatcher is None:
            by_cores = min(max((os.cpu_count() or 1) // 2, _LEAST_WORKERS), _MAX_WORKERS)
            workers = most_workers or by_cores
            _dispatcher = Dispatcher(TASKS, workers, _MAX_WAITING, _TIMEOUT_SECONDS)
        return _dispatcher.submit(priority, task, *arguments, **options)
