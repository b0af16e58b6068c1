"""The puzzles that come with the package, so that a new site has some at once."""

from functools import cache
from importlib.resources import files

from modes.puzzles.finding.found import Found
from modes.puzzles.models import Puzzle


def starter_set() -> list[Found]:
    return list(map(Found.from_json, _lines()))


def load_starter_set() -> bool:
    """Stores the starter set unless it is there, and returns whether it was missing.

    Puzzles that are there already keep their ratings.
    """
    if Puzzle.objects.filter(pk=_last_id()).exists():
        return False
    puzzles = [Puzzle.of(found, Puzzle.Source.STARTER) for found in starter_set()]
    Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)
    return True


def _lines() -> list[str]:
    return files(__package__).joinpath("starter.jsonl").read_text().splitlines()


@cache
def _last_id() -> str:
    """Returns the id of the set's last puzzle, whose presence shows that the set is loaded."""
    return Found.from_json(_lines()[-1]).identify()
