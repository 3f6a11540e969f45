"""The host's menu of the game, the customs and, further down, every house rule."""

from p2pdoubt.session.intents import Do, Intent
from p2pdoubt.session.state import Gathering, Row
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button

KEYS = (
    Button("↑↓", "choose", "down"),
    Button("←→", "change", "right"),
    Button("0-9", "type a number"),
    Button("Tab", "done"),
)


class RuleEditor:
    def __init__(self) -> None:
        self._chosen = 0
        self._digits = ""

    @property
    def on_presets(self) -> bool:
        return self._chosen == 0

    def row(self, lobby: Gathering) -> Row:
        return lobby.rows[self._chosen]

    def press(self, key: str, lobby: Gathering) -> Intent | None:
        digits, self._digits = self._digits, ""
        click, _, target = key.partition(":")
        name = self.row(lobby).name
        if key in widgets.UP_DOWN:
            self._chosen = (self._chosen + widgets.UP_DOWN[key]) % len(lobby.rows)
        elif click == "preset":
            return Intent(Do.SET, name=name, text=target)
        elif click == "rule" and int(target) != self._chosen:
            self._chosen = int(target)
        elif key in widgets.SIDEWAYS or click == "rule":
            return Intent(Do.SET, widgets.SIDEWAYS.get(key, 1), name=name)
        elif key.isdigit():
            self._digits = digits + key
            return Intent(Do.SET, name=name, text=self._digits)
        return None

    def draw(self, canvas: Canvas, lobby: Gathering) -> None:
        widgets.heading(canvas, 0, "House rules")
        rows = [row for row in lobby.rows if self.row(lobby).folded or not row.folded]
        shown = widgets.window(len(rows), self._chosen, canvas.height - 1)
        for y, place in enumerate(shown, 1):
            lit, value = place == self._chosen, rows[place].value
            line = widgets.menu_row(canvas, y, lit, f"rule:{place}")
            line.put(0, 0, rows[place].label)
            line.right(0, f"◄ {value} ►" if lit else f"{value}  ", "strong")
        if len(rows) < len(lobby.rows):
            more = widgets.menu_row(canvas, len(rows) + 1, False, f"rule:{len(rows)}")
            more.put(0, 0, "▼ All the house rules", "dim")
        elif shown.stop < len(rows):
            canvas.right(canvas.height - 1, "▼", "accent")


def draw_games(canvas: Canvas, lobby: Gathering) -> None:
    """All the named games at once, each with its line."""
    widgets.heading(canvas, 0, "The game as you know it")
    y = 1
    for game in lobby.games:
        entry = canvas.rows(y, 1 + len(wrap(game.line, canvas.width - 2)))
        entry.on_click(f"preset:{game.name}")
        mark = ("accent", "● ") if game.chosen else ("faint", "○ ")
        entry.put(0, 0, [mark, ("accent" if game.chosen else "strong", game.title)])
        entry.part(2, 1, entry.width, entry.height).paragraph(0, game.line, "dim")
        y += entry.height
