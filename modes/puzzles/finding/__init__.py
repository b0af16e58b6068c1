"""Finding puzzles and proving them, with no Django. `survive`, `sources`, `process` load Numba."""
