"""Holds back a server's tasks from another process, with two locked files in its folder."""

import fcntl
from contextlib import contextmanager


class TaskGate:
    def __init__(self, folder):
        self._entry, self._inside = folder / "tasks.entry", folder / "tasks.inside"
        self._held = None

    @contextmanager
    def passage(self):
        """The server runs each task in this."""
        with self._inside.open("w") as inside:
            with self._entry.open("w") as entry:
                fcntl.flock(entry, fcntl.LOCK_SH)
                fcntl.flock(inside, fcntl.LOCK_SH)
            yield

    def close(self):
        """Lets no task begin, and waits for those that have."""
        self._held = self._entry.open("w")
        fcntl.flock(self._held, fcntl.LOCK_EX)
        with self._inside.open("w") as inside:
            fcntl.flock(inside, fcntl.LOCK_EX)

    def open(self):
        if self._held:
            self._held.close()
