"""A beginner's duels are easy deals, for as long as there are any in stock."""

from contextlib import suppress

from accounts.visitors import Visitor
from games.dealing import stock
from games.engine.history import Status
from games.models import StockedDeal
from modes.duels.selectors import sides_of

FINISHES = 3  # duels with every card home, after which a player is no longer a beginner


def is_beginner(visitor: Visitor) -> bool:
    finished = sides_of(visitor).filter(entrant__status=Status.WON)
    return not finished[FINISHES - 1 :].exists()


def take_easy_deal(*players: Visitor) -> StockedDeal | None:
    """Takes an easy deal if any of the players is a beginner. It never waits for the solver."""
    with suppress(stock.OutOfStock):
        if any(map(is_beginner, players)):
            return stock.take(stock.QUICK_AND_EASY)
    return None


def is_due_an_easy_deal(visitor: Visitor) -> bool:
    """Returns whether a new duel of the visitor's would be on an easy deal."""
    return is_beginner(visitor) and stock.QUICK_AND_EASY.deals.exists()
