"""The menu of what concerns me alone."""

from p2pdoubt.session.intents import Do, Intent
from p2pdoubt.session.state import Row, State
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.text import fit
from p2pdoubt.terminal.screen.toolkit.widgets import Button

COLOURS = "colours"  # the one row that is the screen's own
_COLUMNS = 50


class MenuBox:
    def __init__(self) -> None:
        self._chosen = 0

    def press(self, key: str, state: State) -> Intent | None:
        rows = _rows(state, "")
        if key.startswith("row:"):
            self._chosen, key = int(key.removeprefix("row:")), "enter"
        self._chosen = (self._chosen + widgets.UP_DOWN.get(key, 0)) % len(rows)
        changes = key == "enter" or key in widgets.SIDEWAYS
        return Intent(Do.SET, name=rows[self._chosen].name) if changes else None

    def draw(self, canvas: Canvas, state: State, theme: str) -> None:
        rows = _rows(state, theme)
        inside = widgets.box(canvas, "For you alone", _COLUMNS, len(rows) + 4).inset(2, 1)
        for y, place in enumerate(widgets.window(len(rows), self._chosen, inside.height - 2)):
            line = widgets.menu_row(inside, y, place == self._chosen, f"row:{place}")
            line.put(0, 0, fit(rows[place].label, line.width - 10))
            line.right(0, rows[place].value, "strong")
        keys = [Button("↑↓", "choose", "down"), Button("Enter", "change"), widgets.ESCAPE]
        widgets.buttons(inside, inside.height - 1, keys)


def _rows(state: State, theme: str) -> list[Row]:
    return [*state.menu, Row(COLOURS, "Colours", theme)]
