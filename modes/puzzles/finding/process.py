"""What the site's miner is asked to do, in a process of its own."""

import os

from games.solver import tasks
from modes.puzzles.finding.sources import from_a_game

__all__ = ["from_a_game", "prepare"]


def prepare() -> None:
    if hasattr(os, "sched_setscheduler"):  # Linux. It then runs only on a core that nobody wants.
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    elif hasattr(os, "nice"):
        os.nice(19)
    tasks.prepare()
