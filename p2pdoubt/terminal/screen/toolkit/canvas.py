"""A grid of cells to draw on, which knows no terminal.

Colours are named by their purpose, and `theme` says what each looks like. A ground is a cell's
background, such as "felt". An ink is the style of the text on it, such as "dim".
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from p2pdoubt.terminal.screen.toolkit.text import cells, fit, width, wrap

Span = tuple[str, str]  # an ink and its text
Line = str | Sequence[Span]


class Frame:
    """One whole picture. Each cell has a glyph, the ground behind it and its ink."""

    def __init__(
        self, columns: int, rows: int, now: float, *, colour: bool = True, blocks: bool = True
    ) -> None:
        self.now = now
        self.colour = colour
        self.blocks = blocks  # whether the encoding has block glyphs to paint with
        self.glyphs = [[" "] * columns for _ in range(rows)]
        self.grounds = [["page"] * columns for _ in range(rows)]
        self.inks = [[""] * columns for _ in range(rows)]
        self.buttons: list[tuple[range, range, str]] = []  # columns, rows and a key
        self.stale_at: float | None = None  # when the picture must next be drawn
        self._size = columns, rows

    @property
    def canvas(self) -> "Canvas":
        """Gives the whole frame as a canvas. Keeping one would make a cycle for the collector."""
        return Canvas(self, 0, 0, *self._size)

    def redraw_at(self, moment: float) -> None:
        """Asks for a new frame at this time. Unless something asks, a waiting screen is idle."""
        if self.now < moment < math.inf and (self.stale_at is None or moment < self.stale_at):
            self.stale_at = moment

    def key_at(self, x: int, y: int) -> str | None:
        for columns, rows, key in reversed(self.buttons):
            if x in columns and y in rows:
                return key
        return None


@dataclass(frozen=True)
class Canvas:
    """A rectangle of a frame. Whatever is drawn outside it is cut off."""

    frame: Frame
    left: int
    top: int
    width: int
    height: int

    def part(self, x: int, y: int, columns: int, rows: int) -> "Canvas":
        right = min(x + columns, self.width)
        bottom = min(y + rows, self.height)
        x = max(x, 0)
        y = max(y, 0)
        return Canvas(
            self.frame, self.left + x, self.top + y, max(right - x, 0), max(bottom - y, 0)
        )

    def rows(self, y: int, count: int | None = None) -> "Canvas":
        """Gives `count` rows from row `y` on, or else all the rest."""
        if count is None:
            count = self.height - y
        return self.part(0, y, self.width, count)

    def inset(self, x: int, y: int = 0) -> "Canvas":
        return self.part(x, y, self.width - 2 * x, self.height - 2 * y)

    def middle(self, columns: int, rows: int | None = None) -> "Canvas":
        """Gives a centred part of at most this size, which by default has all the rows."""
        columns = min(columns, self.width)
        rows = min(rows or self.height, self.height)
        return self.part((self.width - columns) // 2, (self.height - rows) // 2, columns, rows)

    def fill(self, ground: str) -> "Canvas":
        across = slice(self.left, self.left + self.width)
        for y in range(self.top, self.top + self.height):
            self.frame.glyphs[y][across] = [" "] * self.width
            self.frame.grounds[y][across] = [ground] * self.width
            self.frame.inks[y][across] = [""] * self.width
        return self

    def on_click(self, key: str) -> None:
        """Makes a click here stand for this key. An empty key blocks the clicks beneath."""
        columns = range(self.left, self.left + self.width)
        self.frame.buttons.append((columns, range(self.top, self.top + self.height), key))

    def put(self, x: int, y: int, line: Line, ink: str = "") -> int:
        """Writes one line from this column on. Returns the column after the text."""
        if not 0 <= y < self.height:
            return x
        x = max(x, 0)
        for span_ink, text in _spans(line, ink):
            glyphs = cells(fit(text, self.width - x))
            across = slice(self.left + x, self.left + x + len(glyphs))
            self.frame.glyphs[self.top + y][across] = glyphs
            self.frame.inks[self.top + y][across] = [span_ink] * len(glyphs)
            x += len(glyphs)
        return x

    def centre(self, y: int, line: Line, ink: str = "") -> None:
        self.put((self.width - length(line)) // 2, y, line, ink)

    def best_fit(self, *lines: Line) -> Line:
        """Gives the first of these wordings that is narrow enough, or else the last."""
        return next((line for line in lines if length(line) <= self.width), lines[-1])

    def right(self, y: int, line: Line, ink: str = "") -> None:
        self.put(self.width - length(line), y, line, ink)

    def paragraph(self, y: int, text: str, ink: str = "", *, centred: bool = False) -> int:
        """Wraps the text from this row on. Returns the row after the text."""
        lines = wrap(text, self.width)
        for row, line in enumerate(lines, y):
            x = (self.width - width(line)) // 2 if centred else 0
            self.put(x, row, line, ink)
        return y + len(lines)

    def outline(self, ink: str = "faint") -> None:
        across = "─" * (self.width - 2)
        for y in range(1, self.height - 1):
            self.put(0, y, "│", ink)
            self.put(self.width - 1, y, "│", ink)
        self.put(0, 0, f"╭{across}╮", ink)
        self.put(0, self.height - 1, f"╰{across}╯", ink)


def length(line: Line) -> int:
    return sum(width(text) for _, text in _spans(line, ""))


def _spans(line: Line, ink: str) -> Sequence[Span]:
    return [(ink, line)] if isinstance(line, str) else line
