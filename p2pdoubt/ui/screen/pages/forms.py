"""The small pages off the first screen: a line to type, a notice, and the past games."""

from collections.abc import Callable

from p2pdoubt.api.ports import Services
from p2pdoubt.ui.screen.pages.replay_page import ReplayPage
from p2pdoubt.ui.screen.toolkit import art, widgets
from p2pdoubt.ui.screen.toolkit.canvas import Canvas
from p2pdoubt.ui.screen.toolkit.navigator import Navigator, Page
from p2pdoubt.ui.screen.toolkit.text import cells
from p2pdoubt.ui.screen.toolkit.widgets import Button
from p2pdoubt.ui.words import guide, story

_LONGEST_ENTRY = 120
_LOGO_ROWS = 7


def masthead(canvas: Canvas) -> Canvas:
    """Draws the title, and returns the column under it."""
    page = canvas.rows(0, canvas.height - 1).middle(78, 28)
    if page.height < 20 or page.width < 56:
        widgets.header(canvas)
        return canvas.rows(1, canvas.height - 2).inset(1)
    inside = art.felt(page.rows(0, _LOGO_ROWS))
    art.big(inside.rows(1, art.BIG_HEIGHT), "I DOUBT IT", "accent")
    inside.centre(4, "Lie to your friends. Nobody can peek.", "dim")
    if inside.width >= 70:
        art.spread(inside.part(2, 1, 11, 3), [0, 25, 50], art.SMALL)
        art.spread(inside.part(inside.width - 13, 1, 11, 3), [None] * 2, art.SMALL)
    return page.rows(_LOGO_ROWS + 1).inset(4)


class Entry(Page):
    """`accept` takes the typed line, and returns why it will not do, or None."""

    def __init__(
        self,
        question: str,
        note: str,
        accept: Callable[[str], str | None],
        cancel: Callable[[], None],
        text: str = "",
    ) -> None:
        self._question = question
        self._note = note
        self._accept = accept
        self._cancel = cancel
        self._text = text
        self._refusal: str | None = None

    def draw(self, canvas: Canvas) -> None:
        widgets.footer(canvas, Button("Enter", "go on"), Button("Esc", "cancel", "escape"))
        body = masthead(canvas)
        body = body.rows(body.height > 10)
        body.centre(0, self._question, "strong")
        box = body.rows(1, 3).middle(44)
        box.outline("accent")
        box.put(2, 1, [("strong", "".join(cells(self._text)[6 - box.width :])), ("accent", "█")])
        ink = "loud" if self._refusal else "dim"
        body.paragraph(4, self._refusal or self._note, ink, centred=True)

    def press(self, key: str) -> None:
        self._refusal = None
        if key == "enter":
            self._refusal = self._accept(self._text.strip())
        elif key in ("escape", "c-c"):
            self._cancel()
        elif key == "backspace":
            self._text = "".join([glyph for glyph in cells(self._text) if glyph][:-1])
        elif key == "c-u":
            self._text = ""
        elif len(key) == 1:
            self.paste(key)

    def paste(self, text: str) -> None:
        self._text = (self._text + text)[:_LONGEST_ENTRY]


class Notice(Page):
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
        body = masthead(canvas)
        body = body.rows(body.height > 10)
        body.centre(0, self._title, "accent")
        y = body.paragraph(2, self._text, centred=True)
        widgets.buttons(body, y + 1, self._keys[:1])

    def press(self, key: str) -> None:
        if key in self._actions:
            self._actions[key]()


class PastGames(Page):
    def __init__(self, navigator: Navigator, services: Services) -> None:
        self._navigator = navigator
        self._services = services
        self._behind = navigator.page
        self._games = services.past_games()
        self._chosen = 0

    def draw(self, canvas: Canvas) -> None:
        widgets.header(canvas, "Past games")
        widgets.footer(
            canvas, Button("↑↓", "choose", "down"), Button("Enter", "replay"), widgets.ESCAPE
        )
        body = canvas.rows(2, canvas.height - 3).middle(110).inset(1)
        if not self._games:
            body.centre(1, guide.NO_PAST_GAMES, "dim")
            return
        for y, place in enumerate(widgets.window(len(self._games), self._chosen, body.height - 3)):
            row = widgets.menu_row(body, y, place == self._chosen, f"game:{place}")
            row.put(0, 0, story.past_game(self._games[place]))
        body.paragraph(body.height - 2, str(self._games[self._chosen].path), "dim")

    def press(self, key: str) -> None:
        if key in ("escape", "c-c"):
            self._navigator.show(self._behind)
        elif self._games and key in widgets.UP_DOWN:
            self._chosen = (self._chosen + widgets.UP_DOWN[key]) % len(self._games)
        elif self._games and (key == "enter" or key.startswith("game:")):
            self._chosen = self._chosen if key == "enter" else int(key[5:])
            path = self._games[self._chosen].path
            page = ReplayPage(self._navigator, lambda: self._navigator.show(self))
            page.load(lambda: self._services.replay(path))
            self._navigator.show(page)
