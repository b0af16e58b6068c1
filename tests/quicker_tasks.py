"""The solver's tasks, with par's ordinary search in place of the far slower thorough one."""

from games.solver.tasks import *  # noqa: F403
from games.solver.tasks import par as thorough_par  # noqa: F401
