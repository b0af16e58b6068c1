"""A game from its first command to its end: the log, deadlines and the result."""
