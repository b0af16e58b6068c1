"""How a try at a puzzle came out, read from its game. What is played after that changes nothing.

It is judged from the log when somebody asks, so the socket and the writer know nothing of goals.
Dealing the next puzzle asks too, so a miss cannot be dodged.
"""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from games.engine.history import Action, Transition
from games.engine.moves import parse_line
from games.engine.piles import HOME
from games.engine.rules import legal_moves, play
from games.moderation.audit import Check
from games.play.loaded import Play
from modes.puzzles.finding.found import Goal
from modes.puzzles.finding.lines import steps
from modes.puzzles.models import Attempt, Puzzle, PuzzleOutcome


class Cause(TextChoices):
    """The thing that decided a try. A miss's label is a sentence that gives nothing away."""

    SOLVED = "solved"
    LOSING_MOVE = (
        "losing_move",
        _("After that move, no line wins. You can play on to see the dead end."),
    )
    OUT_OF_MOVES = "out_of_moves", _("The moves are used up, and some cards still cannot go home.")
    NO_MOVE_LEFT = "no_move_left", _("No card can move now.")
    UNDO = "undo", _("A move was taken back.")
    HINT = "hint", _("The solver gave a hint.")
    GAVE_UP = "gave_up", _("You gave up.")

    @property
    def outcome(self) -> PuzzleOutcome:
        return PuzzleOutcome.SOLVED if self is Cause.SOLVED else PuzzleOutcome.FAILED


_FAILING = {
    Action.UNDO: Cause.UNDO,
    Action.RESTART: Cause.UNDO,
    Action.HINT: Cause.HINT,
    Action.RESIGN: Cause.GAVE_UP,
}


def judge(puzzle: Puzzle, game: Play) -> Cause | None:
    """Returns what decided a try, or None while it is open."""
    of_move = _finish if puzzle.goal == Goal.FINISH else _survive
    for transition in game.transitions():
        if cause := _FAILING.get(transition.entry.command.action):
            return cause
        if cause := of_move(puzzle, transition):
            return cause
    return None


def _finish(puzzle: Puzzle, transition: Transition) -> Cause | None:
    """Returns what one command decides in a `finish` puzzle, if anything."""
    if transition.after.finishable:
        return Cause.SOLVED
    # Moves home are free, but cannot help now: Auto-finish would have made them.
    if sum(move.target != HOME for move in transition.after.line) >= puzzle.moves:
        return Cause.OUT_OF_MOVES
    return None if legal_moves(transition.after.position) else Cause.NO_MOVE_LEFT


def _survive(puzzle: Puzzle, transition: Transition) -> Cause | None:
    """Returns what one command decides in a `survive` puzzle, if anything.

    Another empty cell or column is as good as the proved one. From cell to cell is no move.
    """
    start = puzzle.position
    for before, move in steps(transition.before.position, transition.entry.played):
        shape = play(before, move).shape()
        if shape != start.shape():
            saves = shape in {play(start, saving).shape() for saving in parse_line(puzzle.saving)}
            return Cause.SOLVED if saves else Cause.LOSING_MOVE
    return None


def _fault_in(attempt: Attempt) -> str | None:
    """Returns a sentence for `freecell audit` if a stored outcome differs from the log's."""
    cause = judge(attempt.puzzle, Play.load(attempt.game))
    replayed = cause.outcome if cause else "open"
    if replayed != attempt.outcome:
        return f"Game {attempt.pk} is recorded as {attempt.outcome}, but replays as {replayed}"
    return None


_DECIDED = Attempt.objects.exclude(outcome="").select_related("puzzle", "game__layout")
AUDIT = Check("tries at puzzles", "their games", _DECIDED, _fault_in)
