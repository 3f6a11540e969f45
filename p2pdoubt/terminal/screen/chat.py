"""The line of talk that is being typed."""

import math

from p2pdoubt.api.limits import LONGEST_SAYING
from p2pdoubt.session import intents as do
from p2pdoubt.session.state import State
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.line_edit import LineEdit
from p2pdoubt.terminal.screen.toolkit.widgets import Button

TALK = Button("/", "talk")
POPCORN_KEY = "!"
TAUNT_KEYS = ("f", "g", "u", "z")
# Typing runs on for a moment after Enter, and those keys were not meant for the game.
_OVERRUN_S = 0.4


def one_key_talk(key: str, state: State) -> do.Intent | None:
    """Gives the taunt or the gloat that this key stands for, if it stands for one."""
    if key in TAUNT_KEYS:
        return do.Say(state.taunts[TAUNT_KEYS.index(key)])
    return do.Popcorn() if key == POPCORN_KEY else None


class ChatLine:
    """The line in which I type talk. While it is open, it takes every key but Ctrl-D."""

    def __init__(self) -> None:
        self.is_open = False  # A draft outlasts the open line, so that a doubt costs no words.
        self._line = LineEdit(LONGEST_SAYING)
        self._sent_at = -math.inf
        self._unheard = ""  # This is what I have sent and the table has yet to accept.

    def takes(self, key: str, now: float) -> bool:
        """Says whether this key belongs to the line, and so must not reach the game."""
        overruns = now < self._sent_at + _OVERRUN_S and key in ("enter", " ", "d", "D")
        return key != "c-d" and (self.is_open or overruns)

    def press(self, key: str, now: float) -> do.Intent:
        if self.is_open and key == "enter":
            self.is_open = False
            self._sent_at = now
            self._unheard = self._line.take()
            return do.Say(self._unheard)
        if key in ("escape", "c-c"):
            self.is_open = False
        elif self.is_open:
            self._line.press(key)
        return do.Touch()

    def paste(self, text: str) -> None:
        self._line.paste(text)

    def settle(self, *, heard: bool) -> None:
        """What the table refused comes back as the draft."""
        if not (heard or self._line.text):
            self._line.paste(self._unheard)
        self._unheard = ""

    def draw(self, canvas: Canvas) -> None:
        """Draws the line that is being typed, on one row."""
        canvas.fill("bar").on_click("")
        keys = [("accent", "Enter"), ("dim", " send  "), ("accent", "Esc"), ("dim", " back ")]
        x = canvas.put(1, 0, "Say: ", "accent")
        room = canvas.width - x - 1
        if canvas.width >= 60:
            canvas.right(0, f"{LONGEST_SAYING} at most " if self._line.is_full else keys, "loud")
            room -= 21
        self._line.draw(canvas.part(x, 0, room, 1))
        if not self._line.text:
            hint = f"Outside this line, {' '.join(TAUNT_KEYS).upper()} are one-key taunts."
            canvas.part(x + 2, 0, room - 2, 1).put(0, 0, hint, "dim")
