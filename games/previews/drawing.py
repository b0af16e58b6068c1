"""Drawing a preview's picture: words on the left, and cards on the right."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from io import BytesIO

from django.conf import settings
from PIL import Image, ImageDraw

from games.previews import cards, paints
from games.previews.paints import DISPLAY, TEXT, Font, font
from games.previews.preview import SIZE, Figure, Picture, drawable

_LEFT, _WIDTH = 56, 524  # of the words
_HEADING_TOP, _FIGURES_TOP, _BOTTOM = 196, 450, 580
_HEADING_SIZES = (104, 88, 76, 64, 54, 46)
_FIGURE_SIZES = (80, 64, 48)
_LEADING = 1.08
_FIGURE_GAP = 40


def png(picture: Picture) -> bytes:
    canvas = _felt().copy()
    if picture.cards:
        cards.draw_position(canvas, picture.cards)
    else:
        cards.draw_backs(canvas)
    pen = ImageDraw.Draw(canvas)
    name = drawable(settings.FREECELL_NAME, "FreeCell")
    _write(pen, (_LEFT, 84), f"♠ {name}", font(DISPLAY, 44), paints.ON_FELT)
    pen.rectangle((_LEFT, 108, _LEFT + 96, 111), paints.BRASS)
    _write(pen, (_LEFT, 172), picture.eyebrow, font(TEXT, 38), paints.BRASS)
    _write_heading(pen, picture.heading, _FIGURES_TOP if picture.figures else _BOTTOM)
    _write_figures(pen, picture.figures)
    # Pillow holds up every other thread while it compresses, and a palette makes that brief.
    file = BytesIO()
    canvas.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=2)
    return file.getvalue()


@cache
def _felt() -> Image.Image:
    felt = Image.new("RGB", SIZE, paints.FELT_DEEP)
    ImageDraw.Draw(felt).rectangle((cards.LEFT - 24, 0, *SIZE), paints.FELT)
    return felt


def _write(
    pen: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    face: Font,
    ink: str,
    width: float = _WIDTH,
) -> None:
    """Writes `text` on one line, cut short with an ellipsis if it is wider than `width`."""
    if face.getlength(text) > width:
        text = text[: _letters_within(width - face.getlength("…"), text, face)].rstrip() + "…"
    pen.text(at, text, ink, face, "ls")


def _write_heading(pen: ImageDraw.ImageDraw, heading: str, bottom: int) -> None:
    """Writes the heading as large as fits with no word broken, or else at the smallest size."""
    for size in _HEADING_SIZES:
        face = font(DISPLAY, size)
        room = int((bottom - _HEADING_TOP) / (size * _LEADING))  # in lines
        lines = _wrapped(heading, face)
        if len(lines) <= room and " ".join(lines) == heading:
            break
    if len(lines) > room:
        lines[room - 1 :] = [" ".join(lines[room - 1 :])]
    for number, line in enumerate(lines):
        baseline = _HEADING_TOP + size * (0.85 + number * _LEADING)
        _write(pen, (_LEFT, baseline), line, face, paints.ON_FELT)


def _write_figures(pen: ImageDraw.ImageDraw, figures: Sequence[Figure]) -> None:
    """Writes one or two figures side by side, each over its label, as large as fits."""
    small = font(TEXT, 32)
    share = (_WIDTH - _FIGURE_GAP) / 2 if len(figures) > 1 else _WIDTH
    for size in _FIGURE_SIZES:
        large = font(DISPLAY, size)
        if all(large.getlength(figure.value) <= share for figure in figures):
            break
    x = float(_LEFT)
    for value, label in figures:
        _write(pen, (x, _BOTTOM - 44), value, large, paints.BRASS, share)
        _write(pen, (x, _BOTTOM), label, small, paints.ON_FELT_SOFT, share)
        x += share + _FIGURE_GAP


def _wrapped(text: str, face: Font) -> list[str]:
    """Splits `text` into lines that fit, at spaces where it can."""
    lines = []
    while text:
        end = _letters_within(_WIDTH, text, face)
        space = text.rfind(" ", 0, end + 1)
        if end < len(text) and space > 0:
            end = space
        lines.append(text[:end])
        text = text[end:].lstrip()
    return lines


def _letters_within(width: float, text: str, face: Font) -> int:
    """Returns how many of the first letters of `text` fit in `width`."""
    return bisect_right(range(1, len(text) + 1), width, key=lambda end: face.getlength(text[:end]))
