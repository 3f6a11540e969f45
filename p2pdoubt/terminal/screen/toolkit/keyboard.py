"""Turns what the terminal sends into keys, and drops what is no key that the pages know."""

import re
from collections import deque
from collections.abc import Callable

from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys

CUT_SHORT = "cut-short"  # the start of a sequence, whose end is yet to come
_NAMED_KEYS = {
    **{name: name for name in ("up", "down", "left", "right", "home", "end", "pageup", "pagedown")},
    **{name: name for name in ("enter", "tab", "backspace", "delete", "c-c", "c-d", "c-p", "c-u")},
    "c-j": "enter",
    "s-tab": "tab",
    "<sigint>": "c-c",
}
# What may follow the Esc of a sequence (ECMA-48): a control sequence, a function key, a control
# string with its terminator, or else any one key, which was pressed with Alt.
_AFTER_ESCAPE = re.compile(r"\x1b*(\[\[?[ -?]*.?|O[\d;]*.?|[\]P^_X].*?(\x07|\x1b\\)|.)", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b*(\[\[?[ -?]*|O[\d;]*)")
_HIGH_SURROGATES = range(0xD800, 0xDC00)


def bindings(press: Callable[[str], None], paste: Callable[[str], None]) -> KeyBindings:
    keys = KeyBindings()
    half = ""  # Windows delivers an emoji as two halves, and the first waits here.

    def bind(key: str, name: str) -> None:
        keys.add(key, eager=True)(lambda _: press(name))

    for key, name in _NAMED_KEYS.items():
        bind(key, name)

    @keys.add("escape", eager=True)
    def _escape(event: KeyPressEvent) -> None:
        rest = _drop_sequence(event.key_processor.input_queue)
        if not rest:
            press("escape")
        elif _UNFINISHED.fullmatch(rest):
            press(CUT_SHORT)

    @keys.add(Keys.Any)
    def _typed(event: KeyPressEvent) -> None:
        nonlocal half
        if len(event.data) == 1 and ord(event.data) in _HIGH_SURROGATES:
            half = event.data
            return
        typed = _joined(half + event.data)
        half = ""
        if len(typed) == 1 and typed >= " ":
            press(typed)

    @keys.add(Keys.BracketedPaste, eager=True)
    def _pasted(event: KeyPressEvent) -> None:
        paste(_joined(event.data))

    @keys.add("c-l", eager=True)
    def _repaint(event: KeyPressEvent) -> None:
        event.app.renderer.clear()

    return keys


def _drop_sequence(waiting: deque[KeyPress]) -> str:
    """If the Esc just read began a sequence, takes its rest off the queue and gives it.

    prompt_toolkit splits a sequence that it does not know into single keys, all queued at once,
    and `ESC [ 1 ; 1 0 D` would end in a doubt. The Esc key itself comes with nothing after it.
    """
    text = "".join(press.data if len(press.data) == 1 else "\0" for press in waiting)
    sequence = _AFTER_ESCAPE.match(text)
    if sequence is None:
        return ""
    for _ in sequence[0]:
        waiting.popleft()
    return sequence[0]


def _joined(text: str) -> str:
    """Joins the two halves of each emoji into one character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
