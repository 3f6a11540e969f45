"""The menu of what concerns me alone."""

from p2pdoubt.session import intents as do
from p2pdoubt.session.lobby_state import Row
from p2pdoubt.session.state import State
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.row_list import RowList
from p2pdoubt.terminal.screen.toolkit.widgets import Button

COLOURS = "colours"  # the one row that is the screen's own
_COLUMNS = 50


class MenuBox:
    def __init__(self) -> None:
        self._list = RowList()

    def press(self, key: str, state: State) -> do.Set | None:
        rows = _rows(state, "")
        step = self._list.press(key, rows)
        changes = step or key == "enter" or key.startswith("row:")
        return do.Set(rows[self._list.chosen].name, step=step or 1) if changes else None

    def draw(self, canvas: Canvas, state: State, theme: str) -> None:
        rows = _rows(state, theme)
        inside = widgets.box(canvas, "For you alone", _COLUMNS, len(rows) + 4).inset(2, 1)
        self._list.draw(inside.rows(0, inside.height - 2), rows)
        keys = [widgets.CHOOSE, Button("Enter", "change"), widgets.ESCAPE]
        widgets.buttons(inside, inside.height - 1, keys)


def _rows(state: State, theme: str) -> list[Row]:
    return [
        *state.menu,
        *(row for row in state.mutes if not row.folded),
        Row(COLOURS, "Theme", theme),
    ]
