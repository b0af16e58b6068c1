"""What the piles are called, in moves and in words. A variant has the first few of each kind."""

COLUMN_NAMES = "1234567890"
CELL_NAMES = "abcdefg"
HOME = "h"


def pile_name(name: str) -> str:
    """Returns a pile's name in words, such as "column 3" for "3"."""
    if name == HOME:
        return "a foundation"
    return f"column {COLUMN_NAMES.index(name) + 1}" if name in COLUMN_NAMES else f"free cell {name}"
