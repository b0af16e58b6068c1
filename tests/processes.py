"""The processes that a test started. Any of them can end between being listed and being asked."""

from contextlib import contextmanager, suppress

import psutil

from tests.servers import wait_until


def workers_of(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def family(server):
    return [psutil.Process(server.process.pid), *workers_of(server)]


def started_with(argument):
    def has_it(process):
        with suppress(psutil.NoSuchProcess):  # a zombie counts as gone
            return argument in " ".join(process.cmdline())
        return False

    return list(filter(has_it, psutil.Process().children(recursive=True)))


def have_ended(processes):
    def has_ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    return all(map(has_ended, processes))


def kill(processes):
    _to_each(processes, psutil.Process.kill)
    wait_until(lambda: have_ended(processes))


@contextmanager
def frozen(processes):
    _to_each(processes, psutil.Process.suspend)
    try:
        yield
    finally:
        _to_each(processes, psutil.Process.resume)


def _to_each(processes, act):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            act(process)
