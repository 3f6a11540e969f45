"""A speech bubble, for a page to draw by a seat."""

from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.text import fit, width, wrap


def draw(canvas: Canvas, text: str) -> None:
    """Covers as much of the canvas as the words need."""
    if not text or canvas.width < 4:
        return
    room = canvas.width - 2
    lines = list(wrap(text, room))
    if 0 < canvas.height < len(lines):
        lines[canvas.height - 1 :] = [fit(" ".join(lines[canvas.height - 1 :]), room)]
    bubble = canvas.part(0, 0, max(map(width, lines)) + 2, len(lines)).fill("bubble")
    for y, line in enumerate(lines):
        bubble.put(1, y, line)
