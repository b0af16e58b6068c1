"""A puzzle's answer in words: what is proved of it, and what each move is for."""

from django.template.defaultfilters import pluralize
from typing_extensions import TypedDict

from games.coach.aims import purpose
from games.engine.autoplay import finishing_line
from games.engine.moves import Line, format_line, parse_line
from games.engine.piles import HOME
from games.engine.rules import legal_moves, play, play_line
from modes.puzzles.finding.found import Goal
from modes.puzzles.finding.lines import opening
from modes.puzzles.models import Puzzle

_SHOWN_TO_SURVIVE = 4  # moves: the answer, and enough to show that the game opens up


class AnswerStep(TypedDict):
    line: str  # one move, and any moves home that follow it
    purpose: str  # it follows "It"


def reason(puzzle: Puzzle) -> str:
    """Returns a sentence or two on what has been proved of the answer."""
    if puzzle.goal == Goal.FINISH:
        return "Now every card can go home." + (" No way is shorter." if puzzle.moves > 1 else "")
    start = puzzle.position
    choices = len({play(start, move).shape() for move in legal_moves(start)})
    saving = len(parse_line(puzzle.saving))
    keep = "only one keeps" if saving == 1 else f"{saving} keep"
    others = "The other" if choices - saving == 1 else "Every other"
    if puzzle.owner_id:
        fate = "is proved to lose"
    elif puzzle.horizon:
        fate = f"leads to a dead end, at most {puzzle.horizon} move{pluralize(puzzle.horizon)} deep"
    else:
        fate = "comes to a dead end at once"
    return f"Of the {choices} moves here, {keep} the game winnable. {others} {fate}."


def answer_steps(puzzle: Puzzle) -> list[AnswerStep]:
    """Returns the answer's moves, each with what it is for."""
    line, position = parse_line(puzzle.solution), puzzle.position
    steps: list[AnswerStep] = []
    while line and (puzzle.goal == Goal.FINISH or len(steps) < _SHOWN_TO_SURVIVE):
        step: Line = (line[0], *opening(line[1:], 0))
        after = play_line(position, step)
        if finishing_line(after) is not None:
            why_played = "lets every card go home"
        else:
            why_played = purpose(position, line)
            why_played += ", and is free" if line[0].target == HOME and puzzle.moves > 1 else ""
        steps.append({"line": format_line(step), "purpose": why_played})
        line, position = line[len(step) :], after
    return steps
