"""The pictures' colours, as in static/css/base/tokens.css and board.css, and their fonts."""

from functools import cache
from pathlib import Path

from PIL import ImageFont

FELT, FELT_EDGE, FELT_DEEP = "#1b6a48", "#124d34", "#0e3a28"
ON_FELT, ON_FELT_SOFT, BRASS = "#f7f4ea", "#cfe3d6", "#f0c75e"
CARD_PAPER, CARD_EDGE, BLACK_SUIT, RED_SUIT = "#fffefa", "#7c8a81", "#1b2129", "#c8202b"
CARD_BACK, CARD_THREAD = "#7d1f26", "#a55a3a"

DISPLAY, TEXT = "LiberationSerif-Bold.ttf", "LiberationSans-Regular.ttf"

Font = ImageFont.FreeTypeFont


@cache
def font(face: str, size: int) -> Font:
    """Loads a font with the basic layout, which every build of Pillow has, so all draw alike."""
    path = Path(__file__).with_name("fonts") / face
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
