"""The threads that serve the queue, and their worker processes."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from games.solver.answers import SolverFailed
from games.solver.workers.process import Worker
from games.solver.workers.turns import NOBODY, Asker, Load, Priority, Request, Search, Turns

logger = logging.getLogger(__name__)

_CLOSED = "The solver was shut down."


class Dispatcher:
    """Calls the functions of `module` in up to `workers` processes, with a thread for each.

    A process is started only when there is a request for it and no running one is idle, and is
    replaced when it fails. One that is idle for `idle_seconds` ends, unless only `kept` are left.
    """

    def __init__(
        self,
        module: str,
        workers: int,
        max_waiting: int,
        timeout: float,
        *,
        kept: int = 1,
        idle_seconds: float = 60,
    ) -> None:
        self._module, self._timeout = module, timeout
        self._kept, self._idle_seconds = kept, idle_seconds
        self._changed = threading.Condition()
        self._turns = Turns(workers, max_waiting)
        self._idle: dict[Worker, float] = {}  # with the time at which each may end, soonest first
        self._busy: set[Worker] = set()
        self._is_closed = False
        self._threads = [
            threading.Thread(target=self._serve, name="solver", daemon=True) for _ in range(workers)
        ]
        for thread in self._threads:
            thread.start()

    def submit(
        self,
        priority: Priority,
        function: str,
        *arguments: object,
        asker: Asker = NOBODY,
        recall: Callable[[], Any] = lambda: None,
    ) -> Search[Any]:
        """Queues a call. `recall` is asked first, and again when the call's turn comes."""
        search: Search[Any] = Search()
        known = recall()
        if known is not None:
            search.started.set_result(None)
            search.set_result(known)
            return search
        with self._changed:
            if self._is_closed:
                raise SolverFailed(_CLOSED)
            self._turns.add(Request((function, arguments), priority, asker, recall, search))
            self._changed.notify()
        return search

    def load(self) -> Load:
        with self._changed:
            return self._turns.load()

    def close(self) -> None:
        """Ends every process, and fails every request that has no answer yet."""
        with self._changed:
            self._is_closed = True
            for worker in self._busy:
                worker.kill()
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()
        while self._idle:
            self._idle.popitem()[0].close()

    def _serve(self) -> None:
        while request := self._next_request():
            self._answer(request, self._run)

    def _next_request(self) -> Request | None:
        """Waits for a request. Returns None once the dispatcher is closed and none is left."""
        with self._changed:
            while True:
                seconds = self._end_spare_workers()
                # Waiting for that pause is far quicker than starting another worker.
                is_left = self._turns.is_about_to_give_way and not self._idle
                request = None if is_left else self._turns.take()
                if request or self._is_closed:
                    return request
                self._changed.wait(seconds)

    def _end_spare_workers(self) -> float | None:
        """Ends those that have been idle too long. Returns the seconds until the next has been."""
        while self._idle and len(self._idle) + len(self._busy) > self._kept:
            worker, ends_at = next(iter(self._idle.items()))
            seconds = ends_at - time.monotonic()
            if seconds > 0:
                return seconds
            del self._idle[worker]
            worker.close()
        return None

    def _answer(self, request: Request, run: Callable[[Request], Any]) -> None:
        """Gives a request's future its result or exception, unless it has been cancelled."""
        if request.search.set_running_or_notify_cancel():
            request.search.started.set_result(None)
            try:
                result = request.recall()
                if result is None:
                    result = run(request)
            except Exception as error:
                if isinstance(error, SolverFailed) and not self._is_closed:
                    logger.warning("The solver could not answer %r: %s", request.call[0], error)
                request.search.set_exception(error)
            else:
                request.search.set_result(result)
        with self._changed:
            self._turns.finish(request)
            self._changed.notify_all()

    def _run(self, request: Request) -> Any:
        worker = self._borrow_worker()
        try:
            return self._run_in(worker, request)
        finally:
            with self._changed:
                self._busy.remove(worker)
                self._idle[worker] = time.monotonic() + self._idle_seconds

    def _run_in(self, worker: Worker, request: Request) -> Any:
        """Returns the request's result. More urgent ones get the worker whenever it pauses."""

        def answer_more_urgent() -> None:
            while worker.is_alive:
                with self._changed:
                    urgent = self._turns.take(paused=request)
                    if not urgent:
                        return
                    self._changed.notify()  # any others that were left for this worker
                self._answer(urgent, partial(self._run_in, worker))

        result, error = worker.ask(request.call, self._timeout, answer_more_urgent)
        if error:
            raise error
        return result

    def _borrow_worker(self) -> Worker:
        with self._changed:
            if self._is_closed:
                raise SolverFailed(_CLOSED)
            worker = self._take_idle_worker()
            try:
                worker = worker or Worker(self._module)
            except OSError as error:
                raise SolverFailed(f"The solver's worker could not start: {error}") from error
            self._busy.add(worker)
            return worker

    def _take_idle_worker(self) -> Worker | None:
        """Returns the live one that was used last, so that the others can end."""
        while self._idle:
            worker, _ = self._idle.popitem()
            if worker.is_alive:
                return worker
            worker.close()
        return None
