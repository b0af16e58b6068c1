"""Finding puzzles and proving them, with no Django. `survive`, `sources` and `tasks` load Numba."""
