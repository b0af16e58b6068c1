"""Serving the queue with worker processes, which are replaced when they fail."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from games.solver.answers import SolverFailed
from games.solver.workers.child import Request
from games.solver.workers.process import Worker
from games.solver.workers.turns import NOBODY, Asker, Job, Load, Priority, Search, Turns

__all__ = ["Dispatcher", "Priority"]

logger = logging.getLogger(__name__)

_CLOSED = "The solver was shut down."


class Dispatcher:
    """Calls the functions of `module` in up to `workers` processes, with a thread for each.

    A process is started only when there is a job for it and no running one is idle.
    """

    def __init__(self, module: str, workers: int, max_waiting: int, timeout: float) -> None:
        self._module, self._timeout = module, timeout
        self._changed = threading.Condition()
        self._turns = Turns(workers, max_waiting)
        self._idle: list[Worker] = []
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
        """Queue a call. `recall` is asked first, and again when the call's turn comes."""
        job = Job((function, arguments), priority, asker, recall, Search())
        if (known := recall()) is not None:
            job.search.started.set_result(None)
            job.search.set_result(known)
            return job.search
        with self._changed:
            if self._is_closed:
                raise SolverFailed(_CLOSED)
            self._turns.add(job)
            self._changed.notify()
        return job.search

    def load(self) -> Load:
        with self._changed:
            return self._turns.load()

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
            if job.search.set_running_or_notify_cancel():
                job.search.started.set_result(None)
                self._answer(job)
            with self._changed:
                self._turns.finish(job)
                self._changed.notify_all()

    def _answer(self, job: Job) -> None:
        try:
            if (result := job.recall()) is None:
                result = self._run(job.request)
        except Exception as error:
            if isinstance(error, SolverFailed) and not self._is_closed:
                logger.warning("The solver could not answer %r: %s", job.request[0], error)
            job.search.set_exception(error)
        else:
            job.search.set_result(result)

    def _next_job(self) -> Job | None:
        """None once the dispatcher is closed. A thread that has a job fails those behind it."""
        with self._changed:
            while not (job := self._turns.take()) and not self._is_closed:
                self._changed.wait()
            return job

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
