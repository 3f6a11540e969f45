"""The menu of what concerns this laptop alone: the bell, more time to doubt, and who is muted."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from p2pdoubt.api.commands import MOST_EXTRA_DOUBT_S, AskMoreTime
from p2pdoubt.api.events import Update
from p2pdoubt.session.context import remember
from p2pdoubt.terminal.screen.chat import Chat
from p2pdoubt.terminal.screen.pages.stay import Stay
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.text import fit
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_EXTRA_STEP_S = 5
_COLUMNS = 50


class _Row(NamedTuple):
    label: str
    value: str
    change: Callable[[], None]


class Menu:
    def __init__(self, stay: Stay, chat: Chat) -> None:
        self._stay = stay
        self._chat = chat
        self._chosen = 0
        self._extra_s = 0.0

    def follow(self, update: Update) -> None:
        self._extra_s = update.view.extra_doubt_s

    def closes_on(self, key: str) -> bool:
        return key in ("escape", "c-c", "m")

    def press(self, key: str) -> None:
        rows = self._rows()
        if key.startswith("row:"):
            self._chosen, key = int(key.removeprefix("row:")), "enter"
        self._chosen = (self._chosen + widgets.UP_DOWN.get(key, 0)) % len(rows)
        if key == "enter" or key in widgets.SIDEWAYS:
            rows[self._chosen].change()

    def draw(self, canvas: Canvas) -> None:
        rows = self._rows()
        inside = widgets.box(canvas, "For you alone", _COLUMNS, len(rows) + 4).inset(2, 1)
        for y, place in enumerate(widgets.window(len(rows), self._chosen, inside.height - 2)):
            line = widgets.menu_row(inside, y, place == self._chosen, f"row:{place}")
            line.put(0, 0, fit(rows[place].label, line.width - 10))
            line.right(0, rows[place].value, "strong")
        keys = [Button("↑↓", "choose", "down"), Button("Enter", "change"), widgets.ESCAPE]
        widgets.buttons(inside, inside.height - 1, keys)

    def _rows(self) -> list[_Row]:
        talk, mute = self._chat.talk, self._chat.toggle_mute
        bell = "on" if self._stay.services.preferences.bell else "silent"
        extra = f"+{self._extra_s:g} s" if self._extra_s else "none"
        return [
            _Row("The bell", bell, self._toggle_bell),
            _Row("More time to doubt", extra, self._ask_more_time),
            *(
                _Row(
                    f"Talk from {name}",
                    "muted" if talk.is_muted(name) else "shown",
                    partial(mute, name),
                )
                for name in talk.others
            ),
        ]

    def _toggle_bell(self) -> None:
        services = self._stay.services
        self._stay.cue.say(remember(services, bell=not services.preferences.bell))

    def _ask_more_time(self) -> None:
        more = min(self._extra_s + _EXTRA_STEP_S, MOST_EXTRA_DOUBT_S)
        self._extra_s = more if more > self._extra_s else 0.0
        self._stay.send(AskMoreTime(self._extra_s))
