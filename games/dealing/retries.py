"""Starting the retry of a mistake that a review found."""

from django.db import transaction

from accounts.visitors import Visitor
from games.coach.retries import posed
from games.coach.review.mistakes import Type, mistakes_in
from games.coach.review.searching import stored_review
from games.dealing.creating import Started, create_game
from games.dealing.practice import finished_play, refusing_if_deleted
from games.engine.moves import format_line
from games.models import Layout, Retry
from games.modes import RETRY
from games.refusals import NoSuchMistake


def start_retry(visitor: Visitor, game_id: str, index: int | None = None) -> Started:
    """Starts a private game just before a mistake. The source's limits on the solver carry over."""
    with refusing_if_deleted(visitor, game_id):
        source = finished_play(visitor, game_id)
        mistakes = list(mistakes_in(source.history, stored_review(source, visitor)))
        index = index or 0
        if index not in range(len(mistakes)):
            raise NoSuchMistake(mistakes=len(mistakes))
        mistake, origin = mistakes[index], source.game
        position, better = posed(mistake, visitor)
        with transaction.atomic():
            layout = Layout.of(position)
            layout.save()
            game = create_game(
                visitor, RETRY, layout, embargo=origin.embargo, imported=origin.imported
            )
            Retry.objects.create(
                game=game,
                source=origin,
                move=mistake.move,
                played=str(mistake.played[0]),
                lost=mistake.type is not Type.DETOUR,
                better=format_line(better),
            )
    return Started(game)
