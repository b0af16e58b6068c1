"""The main program of a worker, whose one argument names a module.

It calls the module's `prepare()` and says so. Then each call on standard input, a pickled function
name and arguments, gets a pickled `(result, exception)` on standard output. A long call also sends
`PAUSED` now and then, and the worker answers other calls until it is sent `RESUME`.
"""

import os
import pickle
import pkgutil
import signal
import sys
import threading
import time
import traceback
from queue import SimpleQueue
from typing import IO, Any, Final

_NICENESS = 10
_SECONDS_BETWEEN_PAUSES = 0.25

Call = tuple[str, tuple[Any, ...]]  # a function of the module, or "other.module:function"
Reply = tuple[Any, Exception | None]
PAUSED: Final = None
RESUME: Final = None


class _Server:
    """The worker's end of the pipes."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._pause_at = float("inf")
        # The pipe gets a descriptor of its own, so that a stray print cannot corrupt a reply.
        self._replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        self._calls: SimpleQueue[Call | None] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def run(self) -> None:
        prepare = pkgutil.resolve_name(f"{self._module}:prepare")
        self._reply((prepare(), None))
        self._answer_calls()

    def pause_if_due(self) -> None:
        if time.monotonic() >= self._pause_at:
            self.pause()

    def pause(self) -> None:
        self._reply(PAUSED)
        self._answer_calls()

    def _answer_calls(self) -> None:
        """Answers calls until `RESUME` comes."""
        while True:
            call = self._calls.get()
            self._pause_at = time.monotonic() + _SECONDS_BETWEEN_PAUSES
            if call is RESUME:
                return
            self._reply(self._answer(*call))

    def _answer(self, name: str, arguments: tuple[Any, ...]) -> Reply:
        try:
            function = pkgutil.resolve_name(name if ":" in name else f"{self._module}:{name}")
            return function(*arguments), None
        except Exception as error:
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
            return None, error

    def _reply(self, reply: Reply | None) -> None:
        try:
            send(self._replies, reply)
        except BrokenPipeError:
            os._exit(0)

    def _listen(self) -> None:
        """Reads calls until the pipe closes, as it does however the parent ends, and exits."""
        # Not `sys.stdin`, whose lock a failing interpreter would need in order to shut down.
        with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
            try:
                while True:
                    self._calls.put(pickle.load(pipe))
            finally:
                os._exit(0)


_server: _Server | None = None


def main() -> None:
    global _server
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    _server = _Server(sys.argv[1])
    _server.run()


def let_urgent_calls_run() -> None:
    """Pauses a long call while its worker answers more urgent ones. Does nothing outside a worker.

    Call it between searches, when no tree is held, so that a worker never needs room for two.
    """
    if _server:
        _server.pause_if_due()


def give_way() -> None:
    """Pauses like `let_urgent_calls_run`, but every time. For a call that holds little memory."""
    if _server:
        _server.pause()


def send(pipe: IO[bytes], message: Call | Reply | None) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
