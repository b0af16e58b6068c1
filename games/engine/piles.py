"""What the piles are called in moves. A variant has the first few of each kind."""

COLUMN_NAMES = "1234567890"
CELL_NAMES = "abcdefg"
HOME = "h"
