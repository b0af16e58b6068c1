"""Win streaks: deal after deal with no undo, until one is given up."""
