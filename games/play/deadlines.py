"""Acting on deadlines for games that nobody has open."""

from contextlib import suppress

from django.utils import timezone

from games.models import Game
from games.play.loaded import Play


def settle_due() -> None:
    """Safe to run in many processes at once: the log takes each settlement only once."""
    due = Game.objects.filter(awaits_deadline=True, deadline__lte=timezone.now())
    if not due.exists():
        return
    due.exclude(result=None).update(awaits_deadline=False)
    while batch := list(due.select_related("layout")[:100]):
        for game in batch:
            with suppress(Game.DoesNotExist):
                Play.load(game)
        Game.objects.filter(pk__in=[game.pk for game in batch]).update(awaits_deadline=False)
