"""A bounded priority queue, served by worker processes that are replaced when they fail."""

import logging
import threading
from collections import deque
from concurrent.futures import Future
from enum import IntEnum
from typing import Any, NamedTuple

from games.solver.answers import SolverBusy, SolverFailed
from games.solver.workers.child import Request
from games.solver.workers.process import Worker

logger = logging.getLogger(__name__)

_CLOSED = "The solver was shut down."


class Priority(IntEnum):
    PLAYER_WAITING = 0
    BACKGROUND = 1


class _Job(NamedTuple):
    request: Request
    future: Future[Any]


class Dispatcher:
    """Calls the functions of `module` in up to `workers` processes, with a thread for each.

    A process is started only when there is a job for it and no running one is idle.
    """

    def __init__(self, module: str, workers: int, max_waiting: int, timeout: float) -> None:
        self._module, self._max_waiting, self._timeout = module, max_waiting, timeout
        self._changed = threading.Condition()
        self._queues: list[deque[_Job]] = [deque() for _ in Priority]
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._is_closed = False
        self._threads = [
            threading.Thread(target=self._serve, name="solver", daemon=True) for _ in range(workers)
        ]
        for thread in self._threads:
            thread.start()

    def submit(self, priority: Priority, function: str, *arguments: object) -> Future[Any]:
        """Queue a call. Each priority has its own bound, so background work never bars a hint."""
        with self._changed:
            if self._is_closed:
                raise SolverFailed(_CLOSED)
            queue = deque(job for job in self._queues[priority] if not job.future.cancelled())
            if len(queue) >= self._max_waiting:
                raise SolverBusy("The solver is busy. Try again in a moment.")
            queue.append(job := _Job((function, arguments), Future()))
            self._queues[priority] = queue
            self._changed.notify()
        return job.future

    def close(self) -> None:
        """End every process, and fail every job that has no answer yet."""
        with self._changed:
            self._is_closed = True
            for worker in self._busy:
                worker.kill()
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()
        while self._idle:
            self._idle.pop().close()

    def _serve(self) -> None:
        while job := self._next_job():
            if not job.future.set_running_or_notify_cancel():
                continue
            try:
                result = self._run(job.request)
            except Exception as error:
                if isinstance(error, SolverFailed) and not self._is_closed:
                    logger.warning("The solver could not answer %r: %s", job.request[0], error)
                job.future.set_exception(error)
            else:
                job.future.set_result(result)

    def _next_job(self) -> _Job | None:
        """The most urgent job, or None once the dispatcher is closed and all have been failed."""
        with self._changed:
            self._changed.wait_for(lambda: self._is_closed or any(self._queues))
            return next((queue.popleft() for queue in self._queues if queue), None)

    def _run(self, request: Request) -> Any:
        worker = self._borrow_worker()
        try:
            result, error = worker.ask(request, self._timeout)
        finally:
            with self._changed:
                self._busy.remove(worker)
                self._idle.append(worker)
        if error:
            raise error
        return result

    def _borrow_worker(self) -> Worker:
        with self._changed:
            if self._is_closed:
                raise SolverFailed(_CLOSED)
            while self._idle and not self._idle[-1].is_alive:
                self._idle.pop().close()
            try:
                worker = self._idle.pop() if self._idle else Worker(self._module)
            except OSError as error:
                raise SolverFailed(f"The solver's worker could not start: {error}") from error
            self._busy.add(worker)
            return worker
