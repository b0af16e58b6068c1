"""Whether a win is the best that its player had made by then."""

from enum import StrEnum

from django.db.models import Min, Q

from games.engine.history import Status
from games.models import Game, Result, Unranked


class Best(StrEnum):
    FIRST_WIN = "first_win"
    TIME = "time"
    MOVES = "moves"
    TIME_ON_DEAL = "time_on_deal"
    MOVES_ON_DEAL = "moves_on_deal"


def personal_bests(game: Game) -> list[Best]:
    """Among wins in its variant that the profile counts as the player's own work."""
    theirs = Q(player=game.player_id) if game.player_id else Q(game__guest_id=game.guest_id)
    wins = Result.objects.filter(theirs, status=Status.WON, variant=game.layout.variant)
    own_work = Q(assisted=False, voided=False, game__counts_on_profile=True)
    own_work &= ~Q(unranked_reason=Unranked.OFFLINE)
    if not (result := wins.filter(own_work, game=game).first()):
        return []
    on_deal = own_work & Q(game__layout=game.layout_id)
    earlier = wins.filter(finished_at__lt=result.finished_at).aggregate(
        any_win=Min("moves"),
        time=Min("elapsed_ms", filter=own_work),
        fewest=Min("moves", filter=own_work),
        time_on_deal=Min("elapsed_ms", filter=on_deal),
        fewest_on_deal=Min("moves", filter=on_deal),
    )
    if earlier["any_win"] is None:
        return [Best.FIRST_WIN]
    if earlier["time"] is None:
        return [Best.TIME, Best.MOVES]
    by_time = {Best.TIME: earlier["time"], Best.TIME_ON_DEAL: earlier["time_on_deal"]}
    by_moves = {Best.MOVES: earlier["fewest"], Best.MOVES_ON_DEAL: earlier["fewest_on_deal"]}
    return [*_widest_beaten(result.elapsed_ms, by_time), *_widest_beaten(result.moves, by_moves)]


def _widest_beaten(score: int, records: dict[Best, int | None]) -> list[Best]:
    return [best for best, record in records.items() if record is not None and score < record][:1]
