"""A puzzle's answer in words: what is proved of it, and what each move is for."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from typing_extensions import TypedDict

from core.words import gettext_noop
from games.coach.aims import Purpose, purpose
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
    purpose: str  # always in English, to follow "It"
    text: str  # a sentence or two, in the reader's language


def reason(puzzle: Puzzle) -> str:
    """Returns a sentence or two on what has been proved of the answer."""
    if puzzle.goal == Goal.FINISH:
        if puzzle.moves > 1:
            return _("Now every card can go home. No way is shorter.")
        return _("Now every card can go home.")
    start = puzzle.position
    choices = len({play(start, move).shape() for move in legal_moves(start)})
    saving = len(parse_line(puzzle.saving))
    keep = ngettext(
        "Of the {choices} moves here, only one keeps the game winnable.",
        "Of the {choices} moves here, {count} keep the game winnable.",
        saving,
    )
    return f"{keep.format(choices=choices, count=saving)} {_fate(puzzle, choices - saving)}"


def _fate(puzzle: Puzzle, others: int) -> str:
    """Returns a sentence on the moves that do not keep the win."""
    if puzzle.owner_id:
        # Translators: The other move, or every other move.
        return ngettext("The other is proved to lose.", "Every other is proved to lose.", others)
    if not puzzle.horizon:
        # Translators: The other move, or every other move.
        return ngettext(
            "The other comes to a dead end at once.",
            "Every other comes to a dead end at once.",
            others,
        )
    if others == 1:
        # Translators: The one other move.
        text = ngettext(
            "The other leads to a dead end, at most {count} move deep.",
            "The other leads to a dead end, at most {count} moves deep.",
            puzzle.horizon,
        )
    else:
        # Translators: Every other move.
        text = ngettext(
            "Every other leads to a dead end, at most {count} move deep.",
            "Every other leads to a dead end, at most {count} moves deep.",
            puzzle.horizon,
        )
    return text.format(count=puzzle.horizon)


def answer_steps(puzzle: Puzzle) -> list[AnswerStep]:
    """Returns the answer's moves, each with what it is for."""
    line, position = parse_line(puzzle.solution), puzzle.position
    steps: list[AnswerStep] = []
    while line and (puzzle.goal == Goal.FINISH or len(steps) < _SHOWN_TO_SURVIVE):
        step: Line = (line[0], *opening(line[1:], 0))
        after = play_line(position, step)
        if finishing_line(after) is not None:
            # Translators: "It" is a move that has just been named.
            why = Purpose(gettext_noop("It lets every card go home."))
            text = str(why)
        else:
            why = purpose(position, line)
            text = str(why)
            if line[0].target == HOME and puzzle.moves > 1:
                # Translators: They are not counted among the moves that a puzzle allows.
                text += " " + _("Moves home do not count.")
        steps.append({"line": format_line(step), "purpose": why.phrase, "text": text})
        line, position = line[len(step) :], after
    return steps
