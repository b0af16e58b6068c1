"""Finding puzzles and proving them, with no Django. `survive`, `sources` and `process` load Numba."""
