"""The main program of a worker: `python -m games.solver.workers.child MODULE`.

It calls the module's `prepare()` and says so. Then each request on standard input, a pickled
function name and arguments, gets a pickled `(result, exception)` on standard output.
"""

import importlib
import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue
from types import ModuleType
from typing import IO, Any

_NICENESS = 10

Request = tuple[str, tuple[Any, ...]]
Reply = tuple[Any, Exception | None]


def send(pipe: IO[bytes], message: Request | Reply) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def main(module_name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # The pipe gets a descriptor of its own, so that a stray print cannot corrupt a reply.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    requests: SimpleQueue[Request] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()

    module = importlib.import_module(module_name)
    reply: Reply = (module.prepare(), None)
    while True:
        try:
            send(replies, reply)
        except BrokenPipeError:
            os._exit(0)
        reply = _answer(module, *requests.get())


def _listen(requests: SimpleQueue[Request]) -> None:
    """Read requests until the pipe closes, as it does however the parent ends; then exit."""
    # Not `sys.stdin`, whose lock a failing interpreter would need in order to shut down.
    with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
        try:
            while True:
                requests.put(pickle.load(pipe))
        finally:
            os._exit(0)


def _answer(module: ModuleType, name: str, arguments: tuple[Any, ...]) -> Reply:
    try:
        return getattr(module, name)(*arguments), None
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return None, error


if __name__ == "__main__":
    main(sys.argv[1])
