"""The pictures' colours, as in static/css/base/tokens.css and board.css, and their fonts."""

from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

from games.previews.letters import is_east_asian

FELT, FELT_EDGE, FELT_DEEP = "#1b6a48", "#124d34", "#0e3a28"
ON_FELT, ON_FELT_SOFT, BRASS = "#f7f4ea", "#cfe3d6", "#f0c75e"
CARD_PAPER, CARD_EDGE, BLACK_SUIT, RED_SUIT = "#fffefa", "#7c8a81", "#1b2129", "#c8202b"
CARD_BACK, CARD_THREAD = "#7d1f26", "#a55a3a"

DISPLAY, TEXT = "LiberationSerif-Bold.ttf", "LiberationSans-Regular.ttf"
EAST_ASIAN = "NotoSansCJKjp-Bold-subset.otf"  # for what those two lack

Font = ImageFont.FreeTypeFont


@cache
def font(face: str, size: int) -> Font:
    """Loads a font with the basic layout, which every build of Pillow has, so all draw alike."""
    path = Path(__file__).with_name("fonts") / face
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


class Lettering(NamedTuple):
    """A font at one size, with the East Asian one for what it lacks. Pillow has no fallback."""

    face: str
    size: int

    def runs(self, text: str) -> list[tuple[str, Font]]:
        # Its characters fill their squares, so they are set smaller to match.
        return [
            ("".join(run), font(EAST_ASIAN, round(self.size * 0.86)) if is_eastern else font(*self))
            for is_eastern, run in groupby(text, is_east_asian)
        ]

    def width(self, text: str) -> float:
        return sum(face.getlength(run) for run, face in self.runs(text))
