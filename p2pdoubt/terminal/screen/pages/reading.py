"""Pages of text that scroll: the help and the log."""

from collections.abc import Sequence

from p2pdoubt.session.state import State
from p2pdoubt.session.talk import POPCORN
from p2pdoubt.session.words import guide
from p2pdoubt.session.words.narration import LogLine
from p2pdoubt.terminal.screen.chat import POPCORN_KEY, TAUNT_KEYS
from p2pdoubt.terminal.screen.game import tracking_panel
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Line, Span
from p2pdoubt.terminal.screen.toolkit.navigator import Navigator, Page
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button

KEYS = (Button("↑↓", "scroll", "down"), widgets.ESCAPE)
_WIDEST = 100
_SCROLL = {"up": -1, "down": 1, "wheel-up": -3, "wheel-down": 3, "pageup": -12, "pagedown": 12}
_FAR = 10**9  # This is further than any text can scroll.
_FIRST_KEYS = (
    ("A 2-9 0 J Q K W", "pick a card (0 is 10, W wild)"),
    ("Enter", "play the picked cards"),
    ("D", "doubt the latest play"),
)
_LEFT_KEYS = (
    ("Tab", "pick the true cards (▼)"),
    ("←→ ↑↓, mouse", "pick and put back"),
    ("Backspace, Esc", "undo one, undo all"),
    ("N", "name another rank"),
    ("S", "skip or pass"),
    ("H", "hide my hand"),
    ("X", "go on without someone"),
    ("R", "resign"),
    ("Ctrl-C", "leave"),
)
_RIGHT_KEYS = (
    ("Space", "let it go at once"),
    ("/", "talk"),
    (" ".join(TAUNT_KEYS).upper(), "taunt"),
    (POPCORN_KEY, f'"{POPCORN}", after a lie'),
    ("I", "keep track of the cards"),
    ("E", "advice, in practice"),
    ("Ctrl-P", "pause, and go on"),
    ("M", "mute, bell, colours, more"),
    ("L", "log"),
)


class Scroll:
    """How far a list of lines has been scrolled."""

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


def help_lines(room: int, state: State) -> list[Line]:
    lines: list[Line] = [[("accent", "All that a first game needs")]]
    lines += [*_key_lines(_FIRST_KEYS, 17), "", [("accent", "How to play")]]
    for paragraph in state.how_to_play or guide.how_to_play(None):
        lines += wrap(paragraph, room)
    lines += ["", [("accent", "More keys")]]
    if room >= 76:
        left = _key_lines(_LEFT_KEYS, 17, 26)
        right = _key_lines(_RIGHT_KEYS, 8)
        lines += [first + second for first, second in zip(left, right, strict=True)]
    else:
        lines += _key_lines((*_LEFT_KEYS, *_RIGHT_KEYS), 17)
    if state.rules:
        lines += ["", [("accent", "At this table")]]
        words = f"Every screen should show: {state.check_words}" if state.check_words else ""
        for rule in filter(None, (*state.rules, words, state.onlookers)):
            lines += wrap(rule, room)
    return lines


def _key_lines(keys: Sequence[tuple[str, str]], cap_cells: int, cells: int = 0) -> list[list[Span]]:
    return [
        [("strong", caps.ljust(cap_cells)), ("", meaning.ljust(cells))] for caps, meaning in keys
    ]


def log_lines(room: int, notes: Sequence[LogLine]) -> list[Line]:
    lines: list[Line] = [[(note.tone, line)] for note in notes for line in wrap(note.text, room)]
    return lines or ["Nothing has happened yet."]


class Reading:
    """The help or the log, over a table. It is named by the key that opens and closes it."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.is_log = key == "l"
        self._scroll = Scroll(from_end=self.is_log)

    def press(self, key: str) -> bool:
        """Takes a key, and says whether the text stays open."""
        self._scroll.press(key)
        return key not in ("escape", "enter")

    def draw(self, canvas: Canvas, body: Canvas, state: State, *, keeping_track: bool) -> None:
        widgets.header(canvas, "Log" if self.is_log else "Help", game=state.game)
        widgets.footer(canvas, *KEYS)
        room = column(body).width
        lines = log_lines(room, state.log) if self.is_log else help_lines(room, state)
        if self.is_log and keeping_track and state.felt:
            lines += ["", *([line] for line in tracking_panel.lines(state, room))]
        self._scroll.draw(body, lines)


class HelpPage(Page):
    """The help as a page of its own, for when no table is open."""

    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        self._behind = navigator.page
        self._scroll = Scroll()

    def draw(self, canvas: Canvas) -> None:
        widgets.header(canvas, "Help")
        widgets.footer(canvas, *KEYS)
        self._scroll.draw(
            canvas.rows(2, canvas.height - 3), help_lines(column(canvas).width, State())
        )

    def press(self, key: str) -> None:
        if key in ("escape", "?", "enter", "c-c"):
            self._navigator.show(self._behind)
        self._scroll.press(key)
