"""One line of text that is being typed."""

from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.text import cells


class LineEdit:
    def __init__(self, longest: int, text: str = "") -> None:
        self._longest = longest
        self.text = text

    @property
    def is_full(self) -> bool:
        return len(self.text) >= self._longest

    def press(self, key: str) -> None:
        if key == "backspace":
            glyphs = [glyph for glyph in cells(self.text) if glyph]
            self.text = "".join(glyphs[:-1])
        elif key == "c-u":
            self.text = ""
        elif len(key) == 1:
            self.paste(key)

    def paste(self, text: str) -> None:
        self.text = (self.text + " ".join(text.splitlines()))[: self._longest]

    def take(self) -> str:
        text = self.text
        self.text = ""
        return text

    def draw(self, canvas: Canvas) -> None:
        """Draws the end of the text, which is where the typing goes on."""
        room = max(canvas.width - 1, 1)
        end = "".join(cells(self.text)[-room:])
        canvas.put(0, 0, [("strong", end), ("accent", "█")])
