"""One player's things, gathered from every app."""
