"""The solver. The site imports only `pool`, `answers` and `advice`, which do not load Numba."""
