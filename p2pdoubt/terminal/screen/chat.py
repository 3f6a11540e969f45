"""Talk on the screen: the line being typed, the one-key taunts, and what has been heard."""

import math
from collections.abc import Callable

from p2pdoubt.api.commands import LONGEST_SAYING, Command
from p2pdoubt.api.events import Refused, Said, Update
from p2pdoubt.session.talk import TAUNTS, Talk
from p2pdoubt.terminal.screen.toolkit.bubbles import Bubbles
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.line_edit import LineEdit
from p2pdoubt.terminal.screen.toolkit.widgets import Button

TALK = Button("/", "talk")
POPCORN_KEY = "!"
# Typing runs on for a moment after Enter, and those keys were not meant for the game.
_OVERRUN_S = 0.4


class Chat:
    """One for each stay at a table."""

    def __init__(self, send: Callable[[Command], None]) -> None:
        self.talk = Talk(send)
        self.bubbles = Bubbles()
        self.typing = False
        self._line = LineEdit(LONGEST_SAYING)
        self._sent_at = -math.inf
        self._unheard = ""  # sent, and put back as a draft if the table refuses it

    def follow(self, update: Update, now: float) -> None:
        self.talk.follow(update)
        match update.event:
            case Said(name=name, text=text, mine=mine) if not update.past:
                self.bubbles.add(name, text, now)
                self._unheard = "" if mine else self._unheard
            case Refused() if not self._line.text:
                self._line.paste(self._unheard)
                self._unheard = ""

    def toggle_mute(self, name: str) -> None:
        self.talk.mute(name, not self.talk.is_muted(name))
        self.bubbles.pop(name)

    def press(self, key: str) -> bool:
        """Says whether this was a key that talks."""
        if key == TALK.cap:
            self.typing = True
        elif key == POPCORN_KEY:
            self.talk.popcorn()
        elif key in TAUNTS:
            self.talk.say(TAUNTS[key])
        else:
            return False
        return True

    def type(self, key: str, now: float) -> bool:
        """Says whether the key belongs to the typing, in which case nothing else may see it."""
        if not self.typing:
            return now < self._sent_at + _OVERRUN_S and key in ("enter", " ", "d", "D")
        if key == "enter":
            self.typing, self._sent_at, self._unheard = False, now, self._line.take()
            self.talk.say(self._unheard)
        elif key in ("escape", "c-c"):
            self.stop_typing()
        else:
            self._line.press(key)
        return True

    def paste(self, text: str) -> None:
        self._line.paste(text)

    def stop_typing(self) -> None:
        """The draft is kept, so that a doubt costs no words."""
        self.typing = False

    def draw(self, canvas: Canvas) -> None:
        """The line being typed, on one row."""
        canvas.fill("bar").on_click("")
        keys = [("accent", "Enter"), ("dim", " send  "), ("accent", "Esc"), ("dim", " back ")]
        x = canvas.put(1, 0, "Say: ", "accent")
        room = canvas.width - x - 1
        if canvas.width >= 60:
            canvas.right(0, f"{LONGEST_SAYING} at most " if self._line.is_full else keys, "loud")
            room -= 21
        self._line.draw(canvas.part(x, 0, room, 1))
        if not self._line.text:
            hint = f"Outside this line, {' '.join(TAUNTS).upper()} are one-key taunts."
            canvas.part(x + 2, 0, room - 2, 1).put(0, 0, hint, "dim")
