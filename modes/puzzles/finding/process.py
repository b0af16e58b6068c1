"""The start of the miner's own process."""

import os

from games.solver import tasks


def prepare() -> None:
    """Takes the lowest priority that the system gives, and loads the kernels."""
    if hasattr(os, "sched_setscheduler"):  # Linux. It then runs only on a core that nobody wants.
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    elif hasattr(os, "nice"):
        os.nice(19)
    tasks.prepare()
