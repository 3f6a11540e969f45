"""The parts that many pages share: bars, buttons, dialogs and meters."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from p2pdoubt.session.words.narration import LogLine
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Line, Span, length
from p2pdoubt.terminal.screen.toolkit.text import fit, width, wrap

UP_DOWN = {"up": -1, "down": 1, "wheel-up": -1, "wheel-down": 1}
SIDEWAYS = {"left": -1, "right": 1}
_METER_CELLS = 8
_WIDEST_DIALOG = 64


class Button(NamedTuple):
    """A key that is shown with its meaning, and that can be clicked."""

    cap: str  # what is printed on the key
    label: str
    key: str = ""  # what a click presses, unless that is the cap in lower case
    is_quiet: bool = False  # A quiet button is drawn dimly, so that the main one stands out.


ESCAPE = Button("Esc", "back", "escape")
CHOOSE = Button("↑↓", "choose", "down")


def header(
    canvas: Canvas, *facts: str, aside: str = "", helps: bool = False, game: str = ""
) -> None:
    """Draws the top bar: the game's name and the facts, as far as they fit."""
    bar = canvas.rows(0, 1).fill("bar")
    corner = [("accent", "?"), ("dim", " help ")] if helps else []
    bar.right(0, corner)
    bar.part(bar.width - length(corner), 0, length(corner), 1).on_click("?")
    bar = bar.part(0, 0, bar.width - length(corner) - 1, 1)
    spade = "♠ " if canvas.frame.blocks else ""  # Its stand-in, an S, would read as a word.
    x = 1
    if bar.width > 50:
        x = bar.put(x, 0, f"{spade}{game.upper() or 'I DOUBT IT'}  ", "accent")
    if aside and bar.width - x - width(aside) > 18:
        bar.right(0, aside + " ", "dim")
        bar = bar.part(0, 0, bar.width - width(aside) - 3, 1)
    first, *rest = facts or ("",)
    tail = "".join(f" · {fact}" for fact in rest)
    if bar.width - x - width(tail) < 10:
        tail = ""
    bar.put(x, 0, [("strong", fit(first, bar.width - x - width(tail))), ("dim", tail)])


def footer(canvas: Canvas, *keys: Button) -> None:
    """Draws the bottom bar. Keys that do not fit are left out, but never the last, the way out."""
    bar = canvas.rows(canvas.height - 1, 1).fill("bar")
    shown = list(keys)
    while len(shown) > 1 and _footer_width(shown) > bar.width + 1:
        del shown[-2]
    x = 1
    for key in shown:
        x = _button(bar, x, 0, [("accent", key.cap), ("dim", f" {key.label}")], key) + 2


def _footer_width(keys: Sequence[Button]) -> int:
    return sum(width(f"{key.cap} {key.label}  ") for key in keys)


def least_width(keys: Sequence[Button]) -> int:
    """Gives the columns that `buttons` needs for these keys."""
    return sum(width(f" {key.cap}  {key.label} ") for key in keys)


def buttons(canvas: Canvas, y: int, keys: Sequence[Button], after: Sequence[Span] = ()) -> None:
    """Draws a centred row of key caps."""
    lines = [_capped(key) for key in keys]
    used = sum(map(length, lines)) + length(after)
    gap = 3 if used + 3 * len(keys) <= canvas.width else 1
    gaps = len(keys) if after else len(keys) - 1
    x = max((canvas.width - used - gap * gaps) // 2, 0)
    for key, line in zip(keys, lines, strict=True):
        x = _button(canvas, x, y, line, key) + gap
    canvas.put(x, y, after)


def quieted(keys: Sequence[Button], *, but: int) -> list[Button]:
    """Makes all the keys quiet but for this many at the front."""
    return [key._replace(is_quiet=place >= but) for place, key in enumerate(keys)]


def _capped(key: Button) -> list[Span]:
    if key.is_quiet:
        return [("strong", f" {key.cap} "), ("dim", key.label)]
    return [("key", f" {key.cap} "), ("strong", f" {key.label}")]


def _button(canvas: Canvas, x: int, y: int, line: Line, key: Button) -> int:
    canvas.part(x, y, length(line), 1).on_click(key.key or key.cap.lower())
    return canvas.put(x, y, line)


def heading(canvas: Canvas, y: int, title: str) -> None:
    x = canvas.put(0, y, title + " ", "accent")
    canvas.put(x, y, "─" * (canvas.width - x), "faint")


def box(canvas: Canvas, title: str, columns: int, rows: int) -> Canvas:
    """Draws an outlined box in the middle, over whatever is there, and returns its area."""
    if canvas.width <= _WIDEST_DIALOG:  # A small table has lines that would show twice.
        canvas.fill("page")
    area = canvas.middle(canvas.width, rows).fill("page").middle(columns).fill("bar")
    canvas.on_click("")  # What lies behind the box cannot be clicked.
    area.outline("accent")
    area.centre(0, f" {title} ", "accent")
    return area


def dialog(canvas: Canvas, title: str, text: str, choices: Sequence[Button]) -> None:
    columns = min(_WIDEST_DIALOG, canvas.width)
    lines = wrap(text, columns - 6)
    cap_width = max((len(choice.cap) for choice in choices), default=0)
    labels = [wrap(choice.label, columns - cap_width - 9) for choice in choices]
    if sum(map(len, labels)) + 2 > canvas.height:  # Every choice must show, even if it is cut.
        labels = [(choice.label,) for choice in choices]
    choice_rows = sum(map(len, labels))
    roomy = canvas.height >= len(lines) + choice_rows + 5
    rows = len(lines) + choice_rows + (5 if roomy else 2)
    inside = box(canvas, title, columns, rows).inset(3, 2 if roomy else 1)
    y = max(inside.height - choice_rows, 0)
    inside.rows(0, y).paragraph(0, text)
    for choice, label in zip(choices, labels, strict=True):
        cap = ("key", f" {choice.cap:^{cap_width}} ")
        for line in label:
            _button(inside, 0, y, [cap, ("", f" {line}")], choice)
            y += 1
            cap = ("", " " * (cap_width + 2))


def meter(share: float, cells: int) -> list[Span]:
    full = round(min(max(share, 0), 1) * cells)
    return [("accent", "━" * full), ("faint", "─" * (cells - full))]


def seconds_left(canvas: Canvas, deadline: float) -> int:
    """Gives the whole seconds that are left, and asks for a new frame when that will change."""
    left = max(math.ceil(deadline - canvas.frame.now), 0)
    if left:
        canvas.frame.redraw_at(deadline - left + 1)
    return left


def countdown(
    canvas: Canvas, deadline: float, total: float, cells: int = _METER_CELLS
) -> list[Span]:
    left = deadline - canvas.frame.now
    if left > 0:
        canvas.frame.redraw_at(canvas.frame.now + max(total / cells, 0.1))
    share = left / total if total else 0
    return [*meter(share, cells), ("strong", f" {seconds_left(canvas, deadline)}s")]


def recent(canvas: Canvas, notes: Sequence[LogLine]) -> None:
    """Draws the end of the log. A note that must be cut keeps its start."""
    lines: list[Span] = []
    newest_first = (note for note in reversed(notes) if note.tone != "aside")
    for age, note in enumerate(newest_first):
        wrapped = list(wrap(note.text, canvas.width))
        room = canvas.height - len(lines)
        if room <= 0:
            break
        if len(wrapped) > room:
            more = " (L: all)"
            last_line = fit(" ".join(wrapped[room - 1 :]), canvas.width - len(more))
            wrapped[room - 1 :] = [last_line + more]
        ink = note.tone
        if not ink and age > 0:
            ink = "dim"
        lines[:0] = [(ink, line) for line in wrapped]
    for y, span in enumerate(lines):
        canvas.put(0, y, [span])


def window(count: int, chosen: int, rows: int) -> range:
    """Gives the items of a list to show, so that the chosen one is in view."""
    first = max(min(chosen - rows // 2, count - rows), 0)
    return range(first, min(first + rows, count))


def menu_row(canvas: Canvas, y: int, chosen: bool, click: str) -> Canvas:
    """Marks the chosen row, and returns the room that is left for its text."""
    row = canvas.rows(y, 1)
    row.on_click(click)
    if chosen:
        row.fill("active").put(0, 0, "►", "strong")
    return row.part(2, 0, row.width - 3, 1)


def bubble(canvas: Canvas, text: str) -> None:
    """Draws a speech bubble, which covers as much of the canvas as the words need."""
    if not text or canvas.width < 4:
        return
    room = canvas.width - 2
    lines = list(wrap(text, room))
    if 0 < canvas.height < len(lines):
        lines[canvas.height - 1 :] = [fit(" ".join(lines[canvas.height - 1 :]), room)]
    area = canvas.part(0, 0, max(map(width, lines)) + 2, len(lines)).fill("bubble")
    for y, line in enumerate(lines):
        area.put(1, y, line)
