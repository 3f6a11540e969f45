"""The small pages off the first screen: a line to type, and a notice."""

from collections.abc import Callable

from p2pdoubt.api.ports import Problem
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.line_edit import LineEdit
from p2pdoubt.terminal.screen.toolkit.navigator import Page
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_LONGEST_ENTRY = 120
_LOGO_ROWS = 7
_MARGIN = 4
_LOGO_CARDS = (0, 25, 50)  # These three lie face up beside the title.
COLUMN_CELLS = 70


def masthead(canvas: Canvas, rows_wanted: int = 12) -> Canvas:
    """Draws the title, small if need be, and returns the column under it."""
    page = canvas.rows(0, canvas.height - 1).middle(COLUMN_CELLS + 2 * _MARGIN, 34)
    if page.height - _LOGO_ROWS - 1 < rows_wanted or page.width < 56:
        widgets.header(canvas)
        return canvas.rows(1, canvas.height - 2).middle(80).inset(1)
    inside = art.felt(page.rows(0, _LOGO_ROWS))
    art.big(inside.rows(1, art.BIG_HEIGHT), "I DOUBT IT", "accent")
    inside.centre(4, "Lie to your friends. Nobody can peek.", "dim")
    if inside.width >= 70:
        art.spread(inside.part(2, 1, 11, 3), _LOGO_CARDS, art.SMALL)
        art.spread(inside.part(inside.width - 13, 1, 11, 3), [None] * 2, art.SMALL)
    return page.rows(_LOGO_ROWS + 1).inset(_MARGIN)


def _form(canvas: Canvas) -> Canvas:
    body = masthead(canvas)
    return body.rows(1) if body.height > 10 else body


class EntryPage(Page):
    """A page that asks for one line. `accept` takes it, and raises Problem if it will not do."""

    def __init__(
        self,
        question: str,
        note: str,
        accept: Callable[[str], None],
        cancel: Callable[[], None],
        text: str = "",
    ) -> None:
        self._question = question
        self._note = note
        self._accept = accept
        self._cancel = cancel
        self._line = LineEdit(_LONGEST_ENTRY, text)
        self._refusal: str | None = None

    def draw(self, canvas: Canvas) -> None:
        widgets.footer(canvas, Button("Enter", "go on"), Button("Esc", "cancel", "escape"))
        body = _form(canvas)
        body.centre(0, self._question, "strong")
        box = body.rows(1, 3).middle(44)
        box.outline("accent")
        self._line.draw(box.inset(2, 1))
        ink = "loud" if self._refusal else "dim"
        body.paragraph(4, self._refusal or self._note, ink, centred=True)

    def press(self, key: str) -> None:
        self._refusal = None
        if key == "enter":
            try:
                self._accept(self._line.text.strip())
            except Problem as problem:
                self._refusal = str(problem)
        elif key in ("escape", "c-c"):
            self._cancel()
        else:
            self._line.press(key)

    def paste(self, text: str) -> None:
        self._line.paste(text)


class NoticePage(Page):
    """A page of text with two answers: Enter goes on, and Esc cancels."""

    def __init__(
        self,
        title: str,
        text: str,
        go_on: Callable[[], None],
        cancel: Callable[[], None],
        answers: tuple[str, str] = ("go on", "cancel"),
    ) -> None:
        self._title = title
        self._text = text
        self._keys = Button("Enter", answers[0]), Button("Esc", answers[1], "escape")
        self._actions = {"enter": go_on, "escape": cancel, "c-c": cancel}

    def draw(self, canvas: Canvas) -> None:
        widgets.footer(canvas, *self._keys)
        body = _form(canvas)
        body.centre(0, self._title, "accent")
        y = body.paragraph(2, self._text, centred=True)
        widgets.buttons(body, y + 1, self._keys)

    def press(self, key: str) -> None:
        if key in self._actions:
            self._actions[key]()
