"""Whether a win is the best that its player had made by then."""

import math
from enum import StrEnum

from django.db.models import Min, Q

from games.engine.history import Status
from games.models import Game, Result, Unranked
from games.models.game import UNTRUSTED_REASONS


class Best(StrEnum):
    FIRST_WIN = "first_win"
    TIME = "time"
    MOVES = "moves"
    TIME_ON_DEAL = "time_on_deal"
    MOVES_ON_DEAL = "moves_on_deal"


def personal_bests(game: Game) -> list[Best]:
    """Returns the records that a win set in its variant. Practice is compared only on its deal."""
    theirs = Q(player=game.player_id) if game.player_id else Q(game__guest_id=game.guest_id)
    wins = Result.objects.filter(theirs, status=Status.WON, variant=game.layout.variant)
    whole = Q(assisted=False, voided=False, game__given_moves=0, game__imported=False)
    whole &= ~Q(unranked_reason__in=UNTRUSTED_REASONS)
    result = wins.filter(whole, game=game).first()
    if not result:
        return []
    own_work, on_deal = whole & Q(game__counts_on_profile=True), whole & Q(game__layout=game.layout)
    timed = ~Q(unranked_reason=Unranked.RELAXED)
    earlier = wins.filter(finished_at__lt=result.finished_at).aggregate(
        any_win=Min("moves"),
        time=Min("elapsed_ms", filter=own_work & timed),
        fewest=Min("moves", filter=own_work),
        time_on_deal=Min("elapsed_ms", filter=on_deal & timed),
        fewest_on_deal=Min("moves", filter=on_deal),
    )
    if earlier["any_win"] is None:
        return [Best.FIRST_WIN]
    for record in ("time", "fewest"):
        if not game.counts_on_profile:
            earlier[record] = None
        elif earlier[record] is None:  # the first win that can be compared sets it
            earlier[record] = math.inf
    if game.is_relaxed:
        earlier |= {"time": None, "time_on_deal": None}
    by_time = {Best.TIME: earlier["time"], Best.TIME_ON_DEAL: earlier["time_on_deal"]}
    by_moves = {Best.MOVES: earlier["fewest"], Best.MOVES_ON_DEAL: earlier["fewest_on_deal"]}
    return [*_widest_beaten(result.elapsed_ms, by_time), *_widest_beaten(result.moves, by_moves)]


def _widest_beaten(score: int, records: dict[Best, float | None]) -> list[Best]:
    """Returns the first of `records` that the score beats, as a list of at most one."""
    return [best for best, record in records.items() if record is not None and score < record][:1]
