"""Puzzles as a way to play."""

from django.utils.translation import gettext_lazy as _
from typing_extensions import TypedDict

from games.models import Game, Terms
from games.modes import Mode, StateField
from modes.puzzles.finding.found import Goal
from modes.puzzles.models import Puzzle


class PuzzleInPlay(TypedDict):
    id: str
    goal: Goal
    moves: int


def _in_play(game: Game) -> object:
    """Returns the `puzzle` field of a game's state."""
    return Puzzle.objects.filter(attempts=game.pk).values("id", "goal", "moves").first()


PUZZLE = Mode(
    kind="puzzle",
    label=_("Puzzle"),
    # Undo and hints fail a try. They are there for playing on after the verdict.
    terms=Terms(exercise=True, unranked_reason="puzzle", help_allowed=True, undo_allowed=True),
    state_field=StateField("puzzle", PuzzleInPlay, _in_play),
    table="puzzles/table.html",
    # Translators: "It" is giving up a puzzle.
    give_up_warning=_("It counts as a miss. You can then try again, or see the answer."),
)
