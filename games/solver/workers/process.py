"""One worker process, seen from its parent."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, cast

from games.solver.answers import SolverFailed
from games.solver.workers.child import PAUSED, RESUME, Call, Reply, send

_PROGRAM = "from games.solver.workers.child import main; main()"
_START_SECONDS = 600  # a first compile, at low priority, on a slow and busy machine
_ENVIRONMENT = {
    # Left to itself, glibc raises these after a big search, and then keeps what is freed.
    "MALLOC_MMAP_THRESHOLD_": str(4 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(8 * 2**20),
    "OPENBLAS_NUM_THREADS": "1",  # NumPy would start a thread for each core, and none is used
}


class Worker:
    """A fresh interpreter that serves `module`. Only `kill` may be called from a second thread.

    A fork would inherit the server's sockets, and `multiprocessing`'s spawn would run the parent's
    `__main__` again. A plain subprocess does neither.
    """

    def __init__(self, module: str) -> None:
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**_ENVIRONMENT, **os.environ, "PYTHONPATH": path},
            process_group=0,  # out of reach of Ctrl-C, even before it can ignore the signal
        )
        self._calls = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._is_ready = False

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, call: Call, timeout: float, while_paused: Callable[[], None]) -> Reply:
        """Returns the reply to `call`, or ends the process and raises `SolverFailed`.

        `while_paused` is called at each pause, and may ask this worker for something else.
        """
        if not self._is_ready:
            with self._deadline(_START_SECONDS):
                pickle.load(self._replies)
            self._is_ready = True
        reply = self._exchange(call, timeout)
        while reply is PAUSED:
            while_paused()
            reply = self._exchange(RESUME, timeout)
        return reply

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        """Ends the process, waits for it, and closes its pipes."""
        self.kill()
        self._process.wait()
        self._replies.close()
        with suppress(OSError):  # Closing flushes, and nobody is reading.
            self._calls.close()

    def _exchange(self, message: Call | None, timeout: float) -> Reply | None:
        if self._calls.closed:
            raise SolverFailed("The solver's worker died during a pause.")
        with self._deadline(timeout):
            send(self._calls, message)
            return cast(Reply | None, pickle.load(self._replies))

    @contextmanager
    def _deadline(self, seconds: float) -> Iterator[None]:
        """Raises `SolverFailed` if the pipes fail, or are still being waited on after `seconds`."""
        # Killing the process closes its pipes, which ends a blocked read or write.
        watchdog = threading.Timer(seconds, self.kill)
        watchdog.start()
        try:
            yield
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise SolverFailed("The solver's worker died or ran out of time.") from error
        finally:
            watchdog.cancel()
