"""Puts frames on prompt_toolkit's screen, and turns clicks into keys."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from prompt_toolkit.layout import FormattedTextControl, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from p2pdoubt.terminal.abilities import can_encode, stand_in
from p2pdoubt.terminal.screen.toolkit.canvas import Frame
from p2pdoubt.terminal.screen.toolkit.text import width
from p2pdoubt.terminal.screen.toolkit.theme import NO_COLOUR, THEMES

_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
_FIRST_DOUBTFUL_GLYPH = "\u2700"
_BEYOND_THE_EDGE = Char("|")


class Surface(Window):
    """The one window that prompt_toolkit is given. It copies a frame to the whole screen."""

    def __init__(
        self,
        draw: Callable[[int, int], tuple[Frame, str]],
        click: Callable[[str], None],
        encoding: str,
        *,
        takes_escapes: bool,
    ) -> None:
        super().__init__(FormattedTextControl(focusable=True, show_cursor=False))
        self._draw = draw
        self._click = click
        self._encoding = encoding
        self._takes_escapes = takes_escapes

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        columns = write_position.width
        rows = write_position.height
        frame, theme = self._draw(columns, rows)
        for y, glyphs in enumerate(frame.glyphs):
            row = screen.data_buffer[y]
            text = "".join(glyphs)
            has_wide_or_joined_glyphs = "" in glyphs or len(text) != columns
            if has_wide_or_joined_glyphs:
                cells = zip(glyphs, frame.grounds[y], frame.inks[y], strict=True)
                row.update(enumerate([_char(*cell, theme, self._encoding) for cell in cells]))
                self._keep_aligned(screen, y, glyphs)
            else:
                looks = tuple(frame.grounds[y]), tuple(frame.inks[y])
                row.update(_runs(text, *looks, theme, self._encoding))
            # The renderer erases from a row's last entry, which may be the start of a long run.
            row[columns] = _BEYOND_THE_EDGE
        screen.height = rows
        screen.show_cursor = False

        def clicked(event: MouseEvent) -> object:
            key = _WHEEL.get(event.event_type)
            if event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
                key = frame.key_at(*event.position)
            if not key:
                return NotImplemented  # This spares a redraw for each move of the mouse.
            self._click(key)
            return None

        mouse_handlers.mouse_handlers = defaultdict(lambda: defaultdict(lambda: clicked))

    def _keep_aligned(self, screen: Screen, y: int, glyphs: list[str]) -> None:
        """Keeps each glyph of a row in its column, whatever the wide glyphs before it do."""
        row = screen.data_buffer[y]
        drifting = False
        for x, glyph in enumerate(glyphs):
            # Half of a wide glyph may have been drawn over, or replaced by a stand-in.
            lost_right = row[x].width > 1 and glyphs[x + 1 : x + 2] != [""]
            lost_left = not glyph and (x == 0 or row[x - 1].width < 2)
            if lost_right or lost_left:
                row[x] = Char(" ", row[x].style)
            # Terminals disagree on the width of emoji, so what follows one names its column.
            if drifting and self._takes_escapes:
                screen.zero_width_escapes[y][x] = f"\x1b[{x + 1}G"
            drifting = drifting or len(glyph) > 1 or glyph >= _FIRST_DOUBTFUL_GLYPH


@lru_cache(maxsize=1024)
def _runs(
    text: str, grounds: tuple[str, ...], inks: tuple[str, ...], theme: str, encoding: str
) -> dict[int, Char]:
    """Gives a row of narrow glyphs as runs of one style, each under the column where it starts.

    The renderer is as quick with a run as with one cell.
    """
    if not can_encode(text, encoding):
        text = "".join(_encodable(glyph, encoding) for glyph in text)
    runs = {}
    x = 0
    for look, cells in groupby(zip(grounds, inks, strict=True)):
        length = len(list(cells))
        # The text is set afterwards, or prompt_toolkit would measure it and remember it for ever.
        runs[x] = Char(style=THEMES.get(theme, NO_COLOUR).style(*look))
        runs[x].char = text[x : x + length]
        runs[x].width = length
        x += length
    return runs


@lru_cache(maxsize=8192)
def _char(glyph: str, ground: str, ink: str, theme: str, encoding: str) -> Char:
    glyph = _encodable(glyph, encoding)
    # Blank both cells first, in case this terminal draws the glyph in one.
    blank = "  \b\b" if len(glyph) > 1 and width(glyph) > 1 else ""
    char = Char(blank + glyph, THEMES.get(theme, NO_COLOUR).style(ground, ink))
    char.width = width(glyph)
    return char


def _encodable(glyph: str, encoding: str) -> str:
    return glyph if can_encode(glyph, encoding) else stand_in(glyph)
