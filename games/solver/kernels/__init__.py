"""The search, in the subset of Python that Numba compiles. `board` explains the encoding."""
