"""A QR code in half blocks, two of its rows to each row of text."""

from collections.abc import Sequence

_HALVES = {"00": " ", "10": "▀", "01": "▄", "11": "█"}
_NEGATIVE = str.maketrans("01", "10")
_BLACK_ON_WHITE = "\x1b[38;5;16;48;5;231m{}\x1b[0m"


def rows_of(code: Sequence[str], *, negative: bool = False) -> list[str]:
    """Gives the code as rows of text. `negative` suits white ink: a camera needs black on white."""
    rows = [*code, "0" * len(code)]  # The blank row makes a pair with an odd last one.
    if negative:
        rows = [row.translate(_NEGATIVE) for row in rows]
    return [
        "".join(_HALVES[above + below] for above, below in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=False)
    ]


def printable(code: Sequence[str], *, colour: bool) -> list[str]:
    return [_BLACK_ON_WHITE.format(row) if colour else row for row in rows_of(code)]
