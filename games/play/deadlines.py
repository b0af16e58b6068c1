"""Acting on deadlines. A chore does, and so does whoever is about to show a game that is due."""

from contextlib import suppress

from django.db import IntegrityError
from django.utils import timezone

from games.models import Game
from games.play.loaded import Play


def settle(play: Play) -> None:
    """Safe in many processes at once: the log takes each settlement only once."""
    while pending := play.settlement():
        with suppress(IntegrityError):  # another process got there first
            play.commit(pending)
            return
        play.catch_up()


def load_settled(game: Game) -> Play:
    settle(play := Play.load(game))
    return play


def settle_if_due(game: Game) -> bool:
    """Whether it was due. If not, its log is not read."""
    if not game.deadline or game.deadline > timezone.now() or hasattr(game, "result"):
        return False
    load_settled(game)
    game.refresh_from_db()
    return True


def settle_due() -> None:
    """For the games that nobody has open."""
    due = Game.objects.filter(awaits_deadline=True, deadline__lte=timezone.now())
    if not due.exists():
        return
    due.exclude(result=None).update(awaits_deadline=False)
    while batch := list(due.select_related("layout")[:100]):
        for game in batch:
            with suppress(Game.DoesNotExist):
                load_settled(game)
        Game.objects.filter(pk__in=[game.pk for game in batch]).update(awaits_deadline=False)
