"""QR codes, for passing an address to a phone."""

import io
from functools import lru_cache

import segno


@lru_cache(256)  # one takes as long as a whole page
def qr_code(text: str) -> str:
    """Returns a QR code as a `data:` URL, for an image."""
    return segno.make_qr(text).svg_data_uri(light="#fff", omitsize=True)


def qr_code_lines(text: str) -> list[str]:
    """Returns a QR code as lines for a terminal, in light characters on a dark ground."""
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=True)
    return drawing.getvalue().splitlines()
