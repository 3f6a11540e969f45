"""Pages of text that scroll: the help and the log."""

from collections.abc import Sequence

from p2pdoubt.rules.house import HouseRules
from p2pdoubt.ui.screen.toolkit import widgets
from p2pdoubt.ui.screen.toolkit.canvas import Canvas, Line
from p2pdoubt.ui.screen.toolkit.navigator import Navigator, Page
from p2pdoubt.ui.screen.toolkit.text import wrap
from p2pdoubt.ui.screen.toolkit.widgets import Button
from p2pdoubt.ui.words import guide
from p2pdoubt.ui.words.narration import LogLine

KEYS = (Button("↑↓", "scroll", "down"), widgets.ESCAPE)
_WIDEST = 100
_SCROLL = {"up": -1, "down": 1, "wheel-up": -3, "wheel-down": 3, "pageup": -12, "pagedown": 12}
_FAR = 10**9
_GAME_KEYS = (
    ("A 2-9 0 J Q K", "pick a card (0 is ten)"),
    ("D", "I doubt it!"),
    ("←→ ↑↓, mouse", "pick and put back"),
    ("Space", "let it go"),
    ("Tab", "pick all true cards (▼)"),
    ("S", "skip, if allowed"),
    ("Backspace, Esc", "undo one, undo all"),
    ("H", "hide my hand"),
    ("Enter", "play the picked cards"),
    ("L, C", "log, colours"),
    ("X", "drop whoever is away"),
    ("Ctrl-C", "leave, or let a bot play"),
)


class Scroll:
    def __init__(self, *, from_end: bool = False) -> None:
        self._first = _FAR if from_end else 0
        self._last_page = 0

    def press(self, key: str) -> None:
        step = {**_SCROLL, "home": -_FAR, "end": _FAR}.get(key, 0)
        first = max(min(self._first, self._last_page) + step, 0)
        # At the end it stays at the end, as lines are added.
        self._first = _FAR if first >= self._last_page else first

    def draw(self, canvas: Canvas, lines: Sequence[Line]) -> None:
        self._last_page = max(len(lines) - canvas.height, 0)
        first = min(self._first, self._last_page)
        for y, line in enumerate(lines[first : first + canvas.height]):
            column(canvas).put(0, y, line)
        if first:
            canvas.right(0, "▲", "accent")
        if first < self._last_page:
            canvas.right(canvas.height - 1, "▼", "accent")


def column(canvas: Canvas) -> Canvas:
    return canvas.middle(_WIDEST).inset(2)


def help_lines(room: int, rules: HouseRules | None) -> list[Line]:
    lines: list[Line] = [[("accent", "How to play")]]
    for paragraph in guide.HOW_TO_PLAY:
        lines += wrap(paragraph, room)
    lines += ["", [("accent", "Keys")]]
    pairs = [
        [("strong", f"{keys:{8 if place % 2 else 16}}"), ("", f"{meaning:26}")]
        for place, (keys, meaning) in enumerate(_GAME_KEYS)
    ]
    left, right = pairs[::2], pairs[1::2]
    lines += [a + b for a, b in zip(left, right, strict=True)] if room >= 76 else left + right
    if rules:
        lines += ["", [("accent", "At this table")]]
        for rule in rules.describe():
            lines += wrap(rule, room)
    return lines


def log_lines(room: int, notes: Sequence[LogLine]) -> list[Line]:
    lines: list[Line] = [[(note.tone, line)] for note in notes for line in wrap(note.text, room)]
    return lines or ["Nothing has happened yet."]


class HelpPage(Page):
    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        self._behind = navigator.page
        self._scroll = Scroll()

    def draw(self, canvas: Canvas) -> None:
        widgets.header(canvas, "Help")
        widgets.footer(canvas, *KEYS)
        self._scroll.draw(canvas.rows(2, canvas.height - 3), help_lines(column(canvas).width, None))

    def press(self, key: str) -> None:
        if key in ("escape", "?", "enter", "c-c"):
            self._navigator.show(self._behind)
        self._scroll.press(key)
