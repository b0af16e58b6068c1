"""Acting on deadlines. A periodic task does, and so does whoever shows a game that is due."""

import logging
from contextlib import suppress

from django.db import IntegrityError, OperationalError
from django.utils import timezone

from games.models import Game
from games.play import ranking
from games.play.loaded import Play

logger = logging.getLogger(__name__)

_BATCH = 100


def settle(play: Play) -> None:
    """Ends a game whose deadline has passed. The log takes that once, from any process."""
    while pending := play.settlement():
        try:
            play.commit(pending)
        except IntegrityError:
            play.catch_up()
            if play.history.seq < pending.history.seq:  # no other process got there first
                raise


def load_settled(game: Game) -> Play:
    """Loads a game, and ends it if its deadline has passed."""
    play = Play.load(game, is_just_read=True)
    ranking.handle_lost_time(play.game, play.history)
    settle(play)
    return play


def settle_if_due(game: Game) -> bool:
    """Ends a game whose deadline has passed, and returns whether it did. Reads no other log."""
    if not game.deadline or game.deadline > timezone.now() or hasattr(game, "result"):
        return False
    load_settled(game)
    game.refresh_from_db()
    return True


def settle_due() -> None:
    """Ends every game whose deadline has passed. One that fails holds up no other."""
    due = Game.objects.filter(awaits_deadline=True, deadline__lte=timezone.now())
    if not due.exists():
        return
    due.exclude(result=None).update(awaits_deadline=False)
    failed: list[str] = []
    while batch := list(due.exclude(pk__in=failed).select_related("layout")[:_BATCH]):
        failed += [game.pk for game in batch if not _try_to_settle(game)]
        settled = {game.pk for game in batch}.difference(failed)
        Game.objects.filter(pk__in=settled).update(awaits_deadline=False)


def _try_to_settle(game: Game) -> bool:
    """Settles a game, or logs why that failed and returns False."""
    try:
        with suppress(Game.DoesNotExist):
            load_settled(game)
    except OperationalError:
        raise  # an outage, which the other games would meet too
    except Exception:
        logger.exception("The deadline of game %s could not be acted on", game)
        return False
    return True
