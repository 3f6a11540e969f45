"""The terminal ends up showing each frame, whatever it showed before."""

import io
import random

import pyte
import pytest
from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import Layout
from prompt_toolkit.output.vt100 import Vt100_Output

from p2pdoubt.terminal.screen.toolkit.canvas import Frame
from p2pdoubt.terminal.screen.toolkit.surface import Surface
from p2pdoubt.terminal.screen.toolkit.text import cells

COLUMNS, ROWS = 24, 3
WORDS = ("a", " ", "   ", "doubt", "♠ K", "é", "札", "札札 x", "a much longer line of text")


def scribble(rng):
    frame = Frame(COLUMNS, ROWS, 0)
    for _ in range(rng.randrange(5)):
        x, y = rng.randrange(COLUMNS), rng.randrange(ROWS)
        frame.canvas.part(x, y, rng.randrange(9), 1).fill(rng.choice(("page", "card")))
        frame.canvas.put(x, y, rng.choice(WORDS), rng.choice(("", "strong")))
    return frame


def shown_after(frames, theme, encoding):
    written, waiting = io.StringIO(), iter(frames)
    surface = Surface(lambda *_: (next(waiting), theme), print, encoding, takes_escapes=True)
    output = Vt100_Output(written, lambda: Size(ROWS, COLUMNS), enable_cpr=False)
    app = Application(Layout(surface), full_screen=True, input=DummyInput(), output=output)
    for _ in frames:
        app.renderer.render(app, app.layout)
    screen = pyte.Screen(COLUMNS, ROWS)
    pyte.Stream(screen).feed(written.getvalue())
    return [[screen.buffer[y][x] for x in range(COLUMNS)] for y in range(ROWS)]


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
@pytest.mark.parametrize("theme", ["dark", ""])
def test_nothing_of_an_earlier_frame_is_left(theme, encoding):
    for seed in range(15):
        rng = random.Random(seed)
        frames = [scribble(rng) for _ in range(4)]
        assert shown_after(frames, theme, encoding) == shown_after(frames[-1:], theme, encoding)


@pytest.mark.parametrize(("encoding", "text"), [("utf-8", "é K♠"), ("ascii", "? KS")])
def test_each_glyph_is_in_its_own_cell_and_ink(encoding, text):
    frame = Frame(COLUMNS, ROWS, 0)
    frame.canvas.put(COLUMNS - 4, 1, [("", "é "), ("strong", "K♠")])
    row = shown_after([frame], "", encoding)[1]
    assert "".join(cell.data for cell in row) == text.rjust(COLUMNS)
    assert [x for x, cell in enumerate(row) if cell.bold] == [COLUMNS - 2, COLUMNS - 1]


@pytest.mark.parametrize("name", ["သီတာ", "အောင်", "नमस्ते", "น้ำ", "한국어", "👨‍👩‍👧", "🇬🇧🇫🇷", "👍🏽"])
def test_a_name_loses_no_letter_to_its_cells(name):
    assert "".join(cells(name)) == name
