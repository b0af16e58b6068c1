"""What the process that makes long proofs can be asked to do. `pool` calls it by name."""

import os

from games.solver.proving import prove

__all__ = ["prepare", "prove"]

_LOWEST_PRIORITY = 19


def prepare() -> None:
    """Puts this process behind the site, and behind the solver's other workers."""
    if hasattr(os, "nice"):
        os.nice(_LOWEST_PRIORITY)
