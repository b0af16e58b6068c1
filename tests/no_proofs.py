"""A prover that finds nothing, for the many tests that win a deal and care nothing for its par."""

from games.solver.answers import Proof, Verdict


def prepare():
    pass


def prove(position):
    return Proof(Verdict.UNKNOWN, None, None)
