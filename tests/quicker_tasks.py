"""The solver's tasks, with par's ordinary search in place of the thorough one, and no proofs."""

from games.solver.answers import Proof, Verdict
from games.solver.tasks import *  # noqa: F403
from games.solver.tasks import par as thorough_par  # noqa: F401


def proof(position, line):
    return Proof(Verdict.UNKNOWN, None, None)


def brief_proof(position, line):
    return Proof(Verdict.WINNABLE, line, 0)
