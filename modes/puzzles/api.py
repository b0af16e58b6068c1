from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from accounts.access.callers import SESSION_OR_TOKEN
from accounts.visitors import Visitor
from core.api import or_error
from games.access.sight import visible_game
from games.play.loaded import Play
from modes.puzzles import answers
from modes.puzzles.finding.found import Theme
from modes.puzzles.judging import Cause
from modes.puzzles.models import Attempt, PuzzleOutcome, PuzzleRating
from modes.puzzles.ratings import rating_of, settle
from modes.puzzles.refusals import NotAPuzzle, SignInForPuzzleRating

router = Router(tags=["puzzles"])


class PuzzleVerdict(Schema):
    """The outcome of a try. All but `seq` and `first_try` are empty until there is one."""

    seq: int
    first_try: bool
    outcome: PuzzleOutcome | None = None
    solution: str | None = Field(default=None, description="Up to where Auto-finish is possible.")
    rating_change: int | None = Field(default=None, description="Null if the try is unrated.")
    rating: int | None = Field(default=None, description="The player's, after it.")
    why: str = Field(default="", description="A sentence on the outcome.")
    reason: str = Field(default="", description="A sentence on the answer.")
    steps: list[answers.AnswerStep] = []
    themes: list[Theme] = []
    puzzle_rating: int | None = None
    withdrawn: bool = False


class OwnPuzzleRating(Schema):
    value: int
    provisional: bool
    tries: int
    solves: int


@router.get(
    "/games/{game_id}/puzzle", response=or_error({200: PuzzleVerdict}), auth=SESSION_OR_TOKEN
)
def puzzle_verdict(request: HttpRequest, game_id: str) -> PuzzleVerdict:
    """Returns how a try at a puzzle came out. For its player alone."""
    game = visible_game(Visitor.of(request), game_id)
    attempt = Attempt.objects.filter(game=game).select_related("puzzle").first()
    if not attempt:
        raise NotAPuzzle
    play = Play.load(game)
    cause = settle(attempt, play)
    if not cause:
        return PuzzleVerdict(seq=play.history.seq, first_try=attempt.is_first)
    puzzle = attempt.puzzle
    reason = answers.reason(puzzle)
    return PuzzleVerdict(
        seq=play.history.seq,
        first_try=attempt.is_first,
        outcome=cause.outcome,
        solution=puzzle.solution,
        rating_change=attempt.rating_change,
        rating=attempt.rating_after,
        why=reason if cause is Cause.SOLVED else str(cause.label),
        reason=reason,
        steps=answers.answer_steps(puzzle),
        themes=[theme.code for theme in puzzle.theme_words],
        puzzle_rating=None if puzzle.owner_id else puzzle.rating,
        withdrawn=puzzle.is_withdrawn,
    )


@router.get("/me/puzzle-rating", response=or_error({200: OwnPuzzleRating}), auth=SESSION_OR_TOKEN)
def own_puzzle_rating(request: HttpRequest) -> PuzzleRating:
    if not request.user.pk:
        raise SignInForPuzzleRating
    return rating_of(request.user.pk)
