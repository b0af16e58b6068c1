"""Storing an outcome, which moves the ratings of the player and of the puzzle once."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts.visitors import Visitor
from core.charts import LineChart
from games.models import Game
from games.play.endings import goal_met
from games.play.loaded import Play
from leaderboards.ratings.showing import graph_of
from leaderboards.ratings.strength import Strength, after
from modes.puzzles.judging import Cause, judge
from modes.puzzles.models import FIRST_STRENGTH, Attempt, Puzzle, PuzzleOutcome, PuzzleRating

_GUEST_TRIES = 20  # the latest, from which a guest's level is guessed


def settle(attempt: Attempt, game: Play) -> Cause | None:
    """Judges a try, stores its outcome if that is new, and returns what decided it.

    Whoever is about to show a try, or to deal the next, calls this. So no move waits for it.
    """
    cause = judge(attempt.puzzle, game)
    if cause and not attempt.outcome:
        with transaction.atomic():
            # The game first, which is the order in which deleting an account locks.
            Game.objects.select_for_update(no_key=True).values("pk").get(pk=attempt.pk)
            attempt.refresh_from_db(from_queryset=Attempt.objects.select_related("puzzle"))
            if not attempt.outcome:
                _store(attempt, cause.outcome)
                if cause is Cause.SOLVED:
                    goal_met.send(sender=Game, game=game.game)
    return cause


def level_of(visitor: Visitor) -> int:
    """Returns the rating to choose puzzles by. A guest's is guessed from their latest tries."""
    if visitor.user_id:
        return rating_of(visitor.user_id).value
    decided = Attempt.objects.by(visitor).filter(is_first=True).exclude(outcome="")
    latest = decided.order_by("-started_at")[:_GUEST_TRIES]
    strength = FIRST_STRENGTH
    tries = list(latest.values_list("outcome", "puzzle__rating", "puzzle__doubt"))
    for outcome, rating, doubt in reversed(tries):
        strength = after(strength, Strength(rating, doubt), outcome == PuzzleOutcome.SOLVED)
    return strength.value


def rating_of(player_id: int) -> PuzzleRating:
    """Returns the player's rating, or an unsaved first one."""
    return PuzzleRating.objects.filter(player=player_id).first() or PuzzleRating()


def rating_and_graph(player_id: int) -> dict[str, object]:
    """Returns the player's rating and its graph, for a page's context."""
    rating = rating_of(player_id)
    return {"puzzle_rating": rating, "puzzle_graph": _graph(player_id) if rating.tries else None}


def _graph(player_id: int) -> LineChart | None:
    rated = Attempt.objects.filter(player=player_id, rating_after__isnull=False)
    latest = rated.order_by("-decided_at").values_list("rating_after", "rating_change")
    return graph_of(latest, gettext("The rating, puzzle by puzzle: from {first} to {last}."))


def _store(attempt: Attempt, outcome: PuzzleOutcome) -> None:
    attempt.outcome = outcome
    if attempt.is_rated and not attempt.puzzle.is_withdrawn:
        _rate(attempt, is_solved=outcome is PuzzleOutcome.SOLVED)
    attempt.decided_at = timezone.now()
    attempt.save(update_fields=["outcome", "decided_at", "rating_change", "rating_after"])


def _rate(attempt: Attempt, *, is_solved: bool) -> None:
    """Moves the ratings of the player and the puzzle, and notes the change on the attempt."""
    player = PuzzleRating.objects.select_for_update().get_or_create(player_id=attempt.player_id)[0]
    puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=attempt.puzzle_id)
    of_player = Strength(player.value, player.doubt)
    of_puzzle = Strength(puzzle.rating, puzzle.doubt)
    player.value, player.doubt = after(of_player, of_puzzle, is_solved)
    puzzle.rating, puzzle.doubt = after(of_puzzle, of_player, not is_solved)
    for rated in (player, puzzle):
        rated.tries += 1
        rated.solves += is_solved
    player.save()
    puzzle.save(update_fields=["rating", "doubt", "tries", "solves"])
    attempt.puzzle = puzzle
    attempt.rating_change, attempt.rating_after = player.value - of_player.value, player.value
