"""Speech bubbles: what each player has just said, for a page to draw by their seat."""

from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.text import fit, width, wrap

_LEAST_S = 4.0
_READING_S_PER_CELL = 0.06


class Bubbles:
    """Kept by name, since a player's seat may differ between the lobby and the game."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[str, float]] = {}

    def add(self, name: str, text: str, now: float) -> None:
        self._latest[name] = text, now + _LEAST_S + _READING_S_PER_CELL * width(text)

    def pop(self, name: str) -> None:
        self._latest.pop(name, None)

    def read(self, canvas: Canvas, name: str) -> str:
        text, until = self._latest.get(name, ("", 0.0))
        canvas.frame.redraw_at(until)
        return text if canvas.frame.now < until else ""

    def draw(self, canvas: Canvas, name: str) -> bool:
        """Covers as much of the canvas as the words need. Says whether there were any."""
        text = self.read(canvas, name)
        if not text or canvas.width < 4:
            return False
        room = canvas.width - 2
        lines = list(wrap(text, room))
        if 0 < canvas.height < len(lines):
            lines[canvas.height - 1 :] = [fit(" ".join(lines[canvas.height - 1 :]), room)]
        bubble = canvas.part(0, 0, max(map(width, lines)) + 2, len(lines)).fill("bubble")
        for y, line in enumerate(lines):
            bubble.put(1, y, line)
        return True
