"""Finding puzzles and proving them, with no Django. `survive` and `sources` load Numba."""
