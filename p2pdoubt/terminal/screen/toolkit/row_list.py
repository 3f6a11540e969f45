"""A list of settings: the arrows and the mouse choose a row, and step its value."""

from collections.abc import Sequence

from p2pdoubt.session.lobby_state import Row
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, length
from p2pdoubt.terminal.screen.toolkit.text import fit
from p2pdoubt.terminal.screen.toolkit.widgets import Button

KEYS = (widgets.CHOOSE, Button("←→", "change", "right"))


class RowList:
    """Remembers which row is chosen. The rows themselves are given anew with each call."""

    def __init__(self) -> None:
        self.chosen = 0

    def press(self, key: str, rows: Sequence[Row]) -> int:
        """Gives the step that the chosen row's value is to take, or 0."""
        if key == f"row:{self.chosen}":
            return 1
        if key.startswith("row:"):
            self.chosen = int(key.removeprefix("row:"))
        self.chosen = (self.chosen + widgets.UP_DOWN.get(key, 0)) % len(rows)
        return widgets.SIDEWAYS.get(key, 0)

    def draw(self, canvas: Canvas, rows: Sequence[Row]) -> None:
        shown = widgets.window(len(rows), self.chosen, canvas.height)
        for y, place in enumerate(shown):
            row = rows[place]
            is_chosen = place == self.chosen
            value = f"◄ {row.value} ►" if is_chosen else f"{row.value}  "
            line = widgets.menu_row(canvas, y, is_chosen, f"row:{place}")
            line.put(0, 0, fit(row.label, line.width - length(value) - 1))
            line.right(0, value, "strong")
        if shown.stop < len(rows):
            canvas.right(canvas.height - 1, "▼", "accent")
