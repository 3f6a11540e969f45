"""The QR code of an address."""

import segno

# A camera needs a white border this many squares wide to find the code.
_BORDER = 4


def code_of(url: str) -> tuple[str, ...]:
    """Gives the code as rows of text, with 1 for black and 0 for white."""
    rows = segno.make_qr(url, error="l").matrix_iter(border=_BORDER)
    return tuple("".join("1" if dark else "0" for dark in row) for row in rows)
