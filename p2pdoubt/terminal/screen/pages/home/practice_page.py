"""Before a game against bots: how to play it, and the choice of level, size and rules."""

from collections.abc import Callable

from p2pdoubt.api.ports import TableOptions
from p2pdoubt.rules.house import BadRules
from p2pdoubt.session.practice import Practice
from p2pdoubt.session.words import guide
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.navigator import Page
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_BAND_ROWS = 4
_FEWEST_CHOICES = 3


class PracticePage(Page):
    """The first screen keeps it, so that the choices last from one practice to the next."""

    def __init__(self, deal: Callable[[TableOptions], None], cancel: Callable[[], None]) -> None:
        self._deal = deal
        self._cancel = cancel
        self._practice = Practice()
        self._chosen = 0
        self._refusal = ""

    def press(self, key: str) -> None:
        self._refusal = ""
        choices = self._practice.choices()
        try:
            if key in ("escape", "c-c"):
                self._cancel()
            elif key == "enter":
                self._deal(self._practice.options())
            elif key in widgets.UP_DOWN:
                self._chosen = (self._chosen + widgets.UP_DOWN[key]) % len(choices)
            elif key in widgets.SIDEWAYS or key == f"choice:{self._chosen}":
                flag = choices[self._chosen].name
                self._practice = self._practice.stepped(flag, widgets.SIDEWAYS.get(key, 1))
            elif key.startswith("choice:"):
                self._chosen = int(key.removeprefix("choice:"))
        except BadRules as refusal:
            self._refusal = str(refusal)

    def draw(self, canvas: Canvas) -> None:
        widgets.header(canvas, "Practice")
        choose = Button("↑↓", "choose", "down"), Button("←→", "change", "right")
        widgets.footer(canvas, Button("Enter", "deal"), *choose, widgets.ESCAPE)
        body = canvas.rows(1, canvas.height - 2).middle(90, 34).inset(1)
        above = body.rows(0, body.height - _BAND_ROWS).inset(1)
        y = self._draw_aim(above.rows(0, above.height - _FEWEST_CHOICES - 1))
        self._draw_choices(above.rows(y))
        band = art.felt(body.rows(body.height - _BAND_ROWS))
        explanation = self._practice.choices()[self._chosen].explanation
        fitting = band.best_fit(explanation, explanation.partition(": ")[2] or explanation)
        band.centre(0, self._refusal or fitting, "loud" if self._refusal else "")
        widgets.buttons(band, 1, [Button("Enter", f"deal, against {self._practice.opponents}")])

    def _draw_aim(self, canvas: Canvas) -> int:
        """Returns the rows used."""
        widgets.heading(canvas, 0, "How to play")
        y = 1
        for paragraph in guide.how_to_play(self._practice.rules):
            y = canvas.paragraph(y, paragraph)
        canvas.put(0, 1, guide.AIM, "strong")
        return min(y + 1, canvas.height)

    def _draw_choices(self, canvas: Canvas) -> None:
        choices = self._practice.choices()
        shown = widgets.window(len(choices), self._chosen, canvas.height - 1)
        widgets.heading(canvas, 0, "This game")
        if shown.stop < len(choices):
            canvas.right(canvas.height - 1, "▼ more", "dim")
        for y, place in enumerate(shown, 1):
            choice, lit = choices[place], place == self._chosen
            row = widgets.menu_row(canvas.middle(48), y, lit, f"choice:{place}")
            row.put(0, 0, choice.label)
            row.right(0, f"◄ {choice.value} ►" if lit else f"{choice.value}  ", "strong")
