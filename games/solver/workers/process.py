"""One worker process, seen from its parent."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, cast

from games.solver.answers import SolverFailed
from games.solver.workers.child import Reply, Request, send

_CHILD = "games.solver.workers.child"
_START_SECONDS = 600  # a first compile, at low priority, on a slow and busy machine


class Worker:
    """A fresh interpreter that serves `module`. Only `kill` may be called from a second thread.

    A fork would inherit the server's sockets, and `multiprocessing`'s spawn would run the parent's
    `__main__` again. A plain subprocess does neither.
    """

    def __init__(self, module: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", _CHILD, module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            process_group=0,  # out of reach of Ctrl-C, even before it can ignore the signal
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._is_ready = False

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: Request, timeout: float) -> Reply:
        """The reply to `request`. Raises `SolverFailed`, with the process ended, if none comes."""
        try:
            if not self._is_ready:
                self._exchange(_START_SECONDS)
                self._is_ready = True
            return self._exchange(timeout, request)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise SolverFailed("The solver's worker died or ran out of time.") from error

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        self._replies.close()
        with suppress(OSError):  # Closing flushes, and nobody is reading.
            self._requests.close()

    def _exchange(self, timeout: float, request: Request | None = None) -> Reply:
        # Killing the process closes its pipes, which ends a blocked read or write.
        watchdog = threading.Timer(timeout, self.kill)
        watchdog.start()
        try:
            if request:
                send(self._requests, request)
            return cast(Reply, pickle.load(self._replies))
        finally:
            watchdog.cancel()
