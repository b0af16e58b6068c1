"""What a chat shows for a link to a puzzle: its position and goal. Its themes would be hints."""

from django.utils.translation import gettext as _

from games.previews.preview import STRANGER, Picture, Preview
from modes.puzzles.choosing import find_puzzle


def of_puzzle(puzzle_id: str) -> Preview:
    """Returns the preview of a link to a puzzle."""
    puzzle = find_puzzle(STRANGER, puzzle_id)
    goal = puzzle.goal_sentence
    return Preview(
        title=_("A FreeCell puzzle"),
        description=goal,
        picture=Picture(eyebrow=_("A puzzle"), heading=goal.rstrip(".。"), cards=puzzle.position),
    )
