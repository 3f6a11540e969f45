"""What must be seen whichever page of a table shows. It is drawn over the top rows."""

from p2pdoubt.session import intents as do
from p2pdoubt.session.state import State
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, length
from p2pdoubt.terminal.screen.toolkit.text import fit, wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button


def draw(canvas: Canvas, state: State, *, with_news: bool) -> None:
    """`with_news` adds the latest talk or change of rules, for a page with no log."""
    for y, banner in enumerate(state.banners):
        keys = [Button("P", "go on")] if banner.suggests == do.GoOn() else []
        _draw_row(canvas.rows(y, 1).fill("active"), banner.text, keys)
    if with_news and state.news:
        first, *rest = wrap(state.news, canvas.width - 2)
        box = canvas.rows(len(state.banners), 2 if rest else 1).fill("bubble").inset(1)
        box.centre(0, first)
        box.centre(1, " ".join(rest))


def _draw_row(canvas: Canvas, text: str, keys: list[Button]) -> None:
    key_cells = sum(length(f" {key.cap}  {key.label}   ") for key in keys)
    text = fit(text, canvas.width - key_cells)
    row = canvas.middle(length(text) + key_cells)
    x = row.put(0, 0, text, "strong")
    widgets.buttons(row.part(x, 0, key_cells, 1), 0, keys)
