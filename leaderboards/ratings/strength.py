"""The arithmetic of ratings. It needs no Django."""

from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 10


class Strength(NamedTuple):
    value: int  # whole points, so that the changes that a player is shown add up
    doubt: float  # the standard deviation of that estimate


FIRST = Strength(1500, 350)

# `tau` adds a little doubt before each game, so that a rating can follow a player who improves.
_MODEL = PlackettLuce(mu=FIRST.value, sigma=FIRST.doubt, beta=175, tau=10)


def after(own: Strength, rival: Strength, score: float) -> Strength:
    """Returns a strength after a game. `score` is 1 for a win, a half for a draw, 0 for a loss."""
    teams = [[_MODEL.rating(*side)] for side in (own, rival)]
    (rated,), _ = _MODEL.rate(teams, scores=[score, 1 - score])
    return Strength(round(rated.mu), rated.sigma)
