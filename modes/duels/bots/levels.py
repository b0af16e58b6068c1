"""The bots. Each name has a space in it, so no account can have it."""

from typing import NamedTuple


class Style(NamedTuple):
    pace: float  # seconds of thought for a typical move
    slips: float  # how likely each move is to begin a detour, which is then undone
    failures: float  # how likely it is to lose its way for good
    is_direct: bool  # whether it finds a short win, or a roundabout one


class Level(NamedTuple):
    key: str
    name: str
    about: str
    usual_seconds: int  # the median of its wins; a test holds it to that
    style: Style


LEVELS = {
    level.key: level
    for level in [
        Level(
            "tortoise",
            "Tortoise bot",
            "A beginner who sometimes gives up",
            540,
            Style(4.7, 0.12, 0.25, False),
        ),
        Level("badger", "Badger bot", "Slow and steady", 360, Style(3.4, 0.09, 0.1, False)),
        Level("otter", "Otter bot", "A daily player", 240, Style(2.5, 0.06, 0.04, False)),
        Level("fox", "Fox bot", "Quick, and seldom wrong", 120, Style(1.65, 0.05, 0.01, True)),
        Level("falcon", "Falcon bot", "Very fast", 60, Style(0.85, 0.03, 0, True)),
    ]
}
