"""The rules of FreeCell as frozen values and pure functions, on the standard library alone."""
