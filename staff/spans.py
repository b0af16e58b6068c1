"""Lengths of time, short enough for a table on a phone."""

_UNITS = (("d", 86_400), ("h", 3600), ("min", 60), ("s", 1))


def span(seconds: float) -> str:
    """Writes a length of time in its largest whole unit, such as "3 min"."""
    for unit, length in _UNITS:
        if seconds >= length:
            return f"{int(seconds // length)}\xa0{unit}"
    return f"{max(round(seconds * 1000), 1)}\xa0ms"
