"""The QR code of an address."""

import segno

_BORDER = 4  # modules, which a camera needs to find the code


def code_of(url: str) -> tuple[str, ...]:
    """Rows of 1 for black and 0 for white."""
    rows = segno.make_qr(url, error="l").matrix_iter(border=_BORDER)
    return tuple("".join("1" if dark else "0" for dark in row) for row in rows)
