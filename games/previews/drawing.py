"""Drawing a preview's picture: words on the left, and cards on the right."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from io import BytesIO

from django.conf import settings
from PIL import Image, ImageDraw

from games.previews import cards, paints
from games.previews.letters import legible
from games.previews.paints import DISPLAY, TEXT, Lettering
from games.previews.preview import SIZE, Figure, Picture, drawable

_LEFT, _WIDTH = 56, 524  # of the words
_HEADING_TOP, _FIGURES_TOP, _BOTTOM = 196, 450, 580
_HEADING_SIZES = (104, 88, 76, 64, 54, 46)
_EYEBROW_SIZES, _FIGURE_SIZES, _LABEL_SIZES = (38, 33, 28), (80, 64, 48, 38), (32, 27, 22)
_LEADING = 1.08
_FIGURE_GAP = 40

_HIRAGANA = "\u3041-\u309f"
_CLOSING = "、。・」』…\uff01\uff09\uff1a\uff1f!?):"
# A line ends at a space. Japanese has none, but a phrase ends in hiragana or punctuation.
_BREAK = re.compile(
    f"(?<= )|(?<=[{_HIRAGANA}])(?=[^{_HIRAGANA}{_CLOSING}ー])"
    f"|(?<=[{_CLOSING}])(?=[\u3041-\u9fff])(?![{_CLOSING}])|(?=[「『\uff08])"
)


def png(picture: Picture) -> bytes:
    canvas = _felt().copy()
    if picture.cards:
        cards.draw_position(canvas, picture.cards)
    else:
        cards.draw_backs(canvas)
    pen = ImageDraw.Draw(canvas)
    name = drawable(settings.FREECELL_NAME, "FreeCell")
    _write(pen, (_LEFT, 84), f"♠ {name}", Lettering(DISPLAY, 44), paints.ON_FELT)
    pen.rectangle((_LEFT, 108, _LEFT + 96, 111), paints.BRASS)
    eyebrow = legible(picture.eyebrow)
    _write(pen, (_LEFT, 172), eyebrow, _fitting(TEXT, _EYEBROW_SIZES, [eyebrow]), paints.BRASS)
    _write_heading(pen, legible(picture.heading), _FIGURES_TOP if picture.figures else _BOTTOM)
    _write_figures(pen, [Figure(*map(legible, figure)) for figure in picture.figures])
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
    face: Lettering,
    ink: str,
    width: float = _WIDTH,
) -> None:
    """Writes `text` on one line, cut short with an ellipsis if it is wider than `width`."""
    if face.width(text) > width:
        text = text[: _letters_within(width - face.width("…"), text, face)].rstrip() + "…"
    x, y = at
    for run, font in face.runs(text):
        pen.text((x, y), run, ink, font, "ls")
        x += font.getlength(run)


def _fitting(
    face: str, sizes: Sequence[int], texts: Sequence[str], width: float = _WIDTH
) -> Lettering:
    """Returns the first size at which each of `texts` fits, or else the last."""
    for size in sizes:
        if all(Lettering(face, size).width(text) <= width for text in texts):
            break
    return Lettering(face, size)


def _write_heading(pen: ImageDraw.ImageDraw, heading: str, bottom: int) -> None:
    """Writes the heading as large as fits with no word broken, or else at the smallest size."""
    for size in _HEADING_SIZES:
        face = Lettering(DISPLAY, size)
        room = int((bottom - _HEADING_TOP) / (size * _LEADING))  # in lines
        lines = _wrapped(heading, face)
        if len(lines) <= room and all(
            face.width(word.rstrip()) <= _WIDTH for word in _BREAK.split(heading)
        ):
            break
    if len(lines) > room:
        lines[room - 1 :] = ["".join(lines[room - 1 :])]
    for number, line in enumerate(lines):
        baseline = _HEADING_TOP + size * (0.85 + number * _LEADING)
        _write(pen, (_LEFT, baseline), line.rstrip(), face, paints.ON_FELT)


def _write_figures(pen: ImageDraw.ImageDraw, figures: Sequence[Figure]) -> None:
    """Writes one or two figures side by side, each over its label, as large as fits."""
    share = (_WIDTH - _FIGURE_GAP) / 2 if len(figures) > 1 else _WIDTH
    large = _fitting(DISPLAY, _FIGURE_SIZES, [figure.value for figure in figures], share)
    small = _fitting(TEXT, _LABEL_SIZES, [figure.label for figure in figures], share)
    x = float(_LEFT)
    for value, label in figures:
        _write(pen, (x, _BOTTOM - 44), value, large, paints.BRASS, share)
        _write(pen, (x, _BOTTOM), label, small, paints.ON_FELT_SOFT, share)
        x += share + _FIGURE_GAP


def _wrapped(text: str, face: Lettering) -> list[str]:
    """Splits `text` into lines that fit, between words where it can. Each keeps its last space."""
    lines = []
    while text:
        end = _letters_within(_WIDTH, text, face)
        if end < len(text):
            end += text[end] == " "
            breaks = (found.start() for found in _BREAK.finditer(text))
            end = max((at for at in breaks if 0 < at <= end), default=end)
        lines.append(text[:end])
        text = text[end:]
    return lines


def _letters_within(width: float, text: str, face: Lettering) -> int:
    """Returns how many of the first letters of `text` fit in `width`."""
    return bisect_right(range(1, len(text) + 1), width, key=lambda end: face.width(text[:end]))
