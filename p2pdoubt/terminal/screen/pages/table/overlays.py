"""What is drawn over any part of a table: the banners, the phones' invitation, and my menu."""

from collections.abc import Sequence

from p2pdoubt.api.ports import PhoneInvite
from p2pdoubt.session import intents as do
from p2pdoubt.session.lobby_state import Row
from p2pdoubt.session.state import State
from p2pdoubt.terminal import qr
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, length
from p2pdoubt.terminal.screen.toolkit.row_list import RowList
from p2pdoubt.terminal.screen.toolkit.text import fit, wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button

COLOURS = "colours"  # This is the one row of the menu that the session knows nothing of.
_MENU_COLUMNS = 50
_LEAST_TEXT_CELLS = 30  # beside the QR code


def draw_banners(canvas: Canvas, state: State, *, with_news: bool) -> None:
    """Draws what must always be seen, such as a pause, over the top rows.

    `with_news` adds the latest talk or change of rules, for a page with no log.
    """
    for y, banner in enumerate(state.banners):
        keys = [Button("P", "go on")] if banner.suggests == do.GoOn() else []
        _draw_banner(canvas.rows(y, 1).fill("active"), banner.text, keys)
    if with_news and state.news:
        first, *rest = wrap(state.news, canvas.width - 2)
        box = canvas.rows(len(state.banners), 2 if rest else 1).fill("bubble").inset(1)
        box.centre(0, first)
        box.centre(1, " ".join(rest))


def _draw_banner(canvas: Canvas, text: str, keys: list[Button]) -> None:
    key_cells = sum(length(f" {key.cap}  {key.label}   ") for key in keys)
    text = fit(text, canvas.width - key_cells)
    row = canvas.middle(length(text) + key_cells)
    x = row.put(0, 0, text, "strong")
    widgets.buttons(row.part(x, 0, key_cells, 1), 0, keys)


def draw_invite(canvas: Canvas, invite: PhoneInvite, players: Sequence[str], theme: str) -> None:
    """Draws the address for phones, with its QR code if there is room."""
    widgets.header(canvas, "Phones")
    widgets.footer(canvas, widgets.ESCAPE)
    body = canvas.rows(1, canvas.height - 2).fill("page").middle(100, 22).inset(1)
    # With no colours, a dark terminal draws in white.
    is_negative = theme == "dark" and not canvas.frame.colour
    rows = qr.rows_of(invite.qr, negative=is_negative)
    size = len(invite.qr)
    code_fits = len(rows) <= body.height and size + _LEAST_TEXT_CELLS <= body.width
    if canvas.frame.blocks and code_fits:
        code = body.part(0, 0, size, body.height).middle(size, len(rows)).fill("card")
        for y, row in enumerate(rows):
            code.put(0, y, row)
        body = body.part(size + 2, 0, body.width - size - 2, body.height)
        y = body.paragraph(1, "Scan this with a phone's camera, or open", "strong")
    else:
        y = body.paragraph(0, "On a phone, open", "strong")
    y = body.paragraph(y, invite.address, "accent")
    y = body.paragraph(y, f"and give the code {invite.door_code}", "strong") + 1
    y = body.paragraph(y, f"Here: {', '.join(players)}") + 1
    for line in invite.advice:
        y = body.paragraph(y, line, "dim")


class MenuBox:
    """The menu of what concerns me alone, such as the bell and whom I have muted."""

    def __init__(self) -> None:
        self._list = RowList()

    def press(self, key: str, state: State) -> do.Set | None:
        rows = _menu_rows(state, "")
        step = self._list.press(key, rows)
        if step or key == "enter" or key.startswith("row:"):
            return do.Set(rows[self._list.chosen].name, step=step or 1)
        return None

    def draw(self, canvas: Canvas, state: State, theme: str) -> None:
        rows = _menu_rows(state, theme)
        inside = widgets.box(canvas, "For you alone", _MENU_COLUMNS, len(rows) + 4).inset(2, 1)
        self._list.draw(inside.rows(0, inside.height - 2), rows)
        keys = [widgets.CHOOSE, Button("Enter", "change"), widgets.ESCAPE]
        widgets.buttons(inside, inside.height - 1, keys)


def _menu_rows(state: State, theme: str) -> list[Row]:
    return [
        *state.menu,
        *(row for row in state.mutes if not row.folded),
        Row(COLOURS, "Theme", theme),
    ]
