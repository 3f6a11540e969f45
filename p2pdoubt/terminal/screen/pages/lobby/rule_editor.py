"""The host's menu of the game, the settings and, further down, every house rule."""

from p2pdoubt.session import intents as do
from p2pdoubt.session.lobby_state import LobbyState, Row
from p2pdoubt.terminal.screen.toolkit import row_list, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.row_list import RowList
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button

KEYS = (*row_list.KEYS, Button("0-9", "type a number"), Button("Tab", "done"))


class RuleEditor:
    """The open menu: which row is chosen, and the digits typed into it so far."""

    def __init__(self) -> None:
        self._list = RowList()
        self._digits = ""

    @property
    def on_presets(self) -> bool:
        return self._list.chosen == 0

    def row(self, lobby: LobbyState) -> Row:
        return lobby.rows[self._list.chosen]

    def press(self, key: str, lobby: LobbyState) -> do.Intent | None:
        name = self.row(lobby).name
        digits = self._digits
        self._digits = ""
        if key.startswith("preset:"):
            return do.Set(name, key.removeprefix("preset:"))
        if key.isdigit():
            self._digits = digits + key
            return do.Set(name, self._digits)
        step = self._list.press(key, lobby.rows)
        return do.Set(name, step=step) if step else None

    def draw(self, canvas: Canvas, lobby: LobbyState) -> None:
        widgets.heading(canvas, 0, "House rules")
        is_unfolded = self.row(lobby).folded  # Moving down to a folded row shows them all.
        rows = [row for row in lobby.rows if is_unfolded or not row.folded]
        self._list.draw(canvas.rows(1), rows)
        if len(rows) < len(lobby.rows):
            more = widgets.menu_row(canvas, len(rows) + 1, False, f"row:{len(rows)}")
            more.put(0, 0, "▼ All the house rules", "dim")


def draw_games(canvas: Canvas, lobby: LobbyState) -> None:
    """Draws all the named games at once, each with its line."""
    widgets.heading(canvas, 0, "The game as you know it")
    y = 1
    for game in lobby.games:
        entry = canvas.rows(y, 1 + len(wrap(game.line, canvas.width - 2)))
        entry.on_click(f"preset:{game.value}")
        mark = ("accent", "● ") if game.chosen else ("faint", "○ ")
        entry.put(0, 0, [mark, ("accent" if game.chosen else "strong", game.title)])
        entry.part(2, 1, entry.width, entry.height).paragraph(0, game.line, "dim")
        y += entry.height
