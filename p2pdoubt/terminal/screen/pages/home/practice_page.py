"""Before a game against bots: how to play it, and the choice of level, size and rules."""

from collections.abc import Callable

from p2pdoubt.api.ports import TableOptions
from p2pdoubt.rules.house import BadRules
from p2pdoubt.session.practice import Practice
from p2pdoubt.session.words import guide
from p2pdoubt.terminal.screen.toolkit import art, row_list, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.navigator import Page
from p2pdoubt.terminal.screen.toolkit.row_list import RowList
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_BAND_ROWS = 4
_FEWEST_CHOICES = 3


class PracticePage(Page):
    """The choices for a practice game. The first screen keeps this page, so the choices last."""

    def __init__(self, deal: Callable[[TableOptions], None], cancel: Callable[[], None]) -> None:
        self._deal = deal
        self._cancel = cancel
        self._practice = Practice()
        self._list = RowList()
        self._refusal = ""

    def press(self, key: str) -> None:
        self._refusal = ""
        choices = self._practice.choices()
        try:
            if key in ("escape", "c-c"):
                self._cancel()
            elif key == "enter":
                self._deal(self._practice.options())
            elif step := self._list.press(key, choices):
                self._practice = self._practice.stepped(choices[self._list.chosen].name, step)
        except BadRules as refusal:
            self._refusal = str(refusal)

    def draw(self, canvas: Canvas) -> None:
        widgets.header(canvas, "Practice")
        widgets.footer(canvas, Button("Enter", "deal"), *row_list.KEYS, widgets.ESCAPE)
        body = canvas.rows(1, canvas.height - 2).middle(90, 34).inset(1)
        above = body.rows(0, body.height - _BAND_ROWS).inset(1)
        y = self._draw_aim(above.rows(0, above.height - _FEWEST_CHOICES - 1))
        choices = self._practice.choices()
        widgets.heading(above, y, "This game")
        self._list.draw(above.rows(y + 1).middle(48), choices)
        band = art.felt(body.rows(body.height - _BAND_ROWS))
        explanation = choices[self._list.chosen].explanation
        if self._refusal:
            band.centre(0, self._refusal, "loud")
        else:
            after_the_colon = explanation.partition(": ")[2]
            band.centre(0, band.best_fit(explanation, after_the_colon or explanation))
        widgets.buttons(band, 1, [Button("Enter", f"deal, against {self._practice.opponents}")])

    def _draw_aim(self, canvas: Canvas) -> int:
        """Draws how to play, and returns the rows used."""
        widgets.heading(canvas, 0, "How to play")
        y = 1
        for paragraph in guide.how_to_play(self._practice.rules):
            y = canvas.paragraph(y, paragraph)
        canvas.put(0, 1, guide.AIM, "strong")
        return min(y + 1, canvas.height)
