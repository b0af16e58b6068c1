"""QR codes, for passing an address to a phone."""

from functools import lru_cache

import segno


@lru_cache(256)  # one takes as long as a whole page
def qr_code(text: str) -> str:
    """The address of an image, with the picture in it."""
    return segno.make_qr(text).svg_data_uri(light="#fff", omitsize=True)
