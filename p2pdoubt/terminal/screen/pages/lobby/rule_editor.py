"""The host's menu of house rules. A choice that makes no sense raises BadRules."""

import time

from p2pdoubt.api.commands import SetRules
from p2pdoubt.rules.house import PRESETS, HouseRules, preset_of
from p2pdoubt.session.context import remember
from p2pdoubt.session.words.rule_menu import SETTINGS
from p2pdoubt.terminal.screen.pages.stay import Stay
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
_ECHO_S = 1.0


class RuleEditor:
    def __init__(self, stay: Stay, rules: HouseRules) -> None:
        self._stay = stay
        self._agreed = rules
        self._wanted = (rules, 0.0)
        self._chosen = 0
        self._digits = ""

    @property
    def rules(self) -> HouseRules:
        """Quick presses build on each other, before the table has echoed the first."""
        wanted, until = self._wanted
        return wanted if time.monotonic() < until else self._agreed

    @property
    def on_presets(self) -> bool:
        return self._chosen == 0

    @property
    def explanation(self) -> str:
        return SETTINGS[self._chosen].explained(self.rules)

    def follow(self, rules: HouseRules) -> None:
        self._agreed = rules

    def press(self, key: str) -> None:
        digits, self._digits = self._digits, ""
        setting = SETTINGS[self._chosen]
        click, _, target = key.partition(":")
        if key in widgets.UP_DOWN:
            self._chosen = (self._chosen + widgets.UP_DOWN[key]) % len(SETTINGS)
        elif click == "preset":
            self._set(PRESETS[target].applied(self.rules))
        elif click == "rule" and int(target) != self._chosen:
            self._chosen = int(target)
        elif key in widgets.SIDEWAYS or click == "rule":
            self._set(setting.stepped(self.rules, widgets.SIDEWAYS.get(key, 1)))
        elif key.isdigit():
            self._digits = digits + key
            self._set(setting.typed(self.rules, self._digits))

    def _set(self, rules: HouseRules) -> None:
        self._wanted = (rules, time.monotonic() + _ECHO_S)
        self._stay.send(SetRules(rules))
        self._stay.cue.say(remember(self._stay.services, rules=rules))

    def draw(self, canvas: Canvas) -> None:
        widgets.heading(canvas, 0, "House rules")
        shown = widgets.window(len(SETTINGS), self._chosen, canvas.height - 1)
        for y, place in enumerate(shown, 1):
            lit = place == self._chosen
            row = widgets.menu_row(canvas, y, lit, f"rule:{place}")
            row.put(0, 0, SETTINGS[place].label)
            value = SETTINGS[place].shown(self.rules)
            row.right(0, f"◄ {value} ►" if lit else f"{value}  ", "strong")
        if shown.stop < len(SETTINGS):
            canvas.right(canvas.height - 1, "▼", "accent")

    def draw_presets(self, canvas: Canvas) -> None:
        """All the named games at once, each with its line."""
        widgets.heading(canvas, 0, "The game as you know it")
        y, tonight = 1, preset_of(self.rules)
        for name, preset in PRESETS.items():
            entry = canvas.rows(y, 1 + len(wrap(preset.line, canvas.width - 2)))
            entry.on_click(f"preset:{name}")
            mark = ("accent", "● ") if preset is tonight else ("faint", "○ ")
            entry.put(0, 0, [mark, ("accent" if preset is tonight else "strong", preset.title)])
            entry.part(2, 1, entry.width, entry.height).paragraph(0, preset.line, "dim")
            y += entry.height
