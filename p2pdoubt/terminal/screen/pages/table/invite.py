"""The code that a phone scans."""

from collections.abc import Sequence

from p2pdoubt.api.ports import PhoneInvite
from p2pdoubt.terminal import qr
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas

_LEAST_TEXT_CELLS = 30


def draw(canvas: Canvas, invite: PhoneInvite, players: Sequence[str], theme: str) -> None:
    widgets.header(canvas, "Phones")
    widgets.footer(canvas, widgets.ESCAPE)
    body = canvas.rows(1, canvas.height - 2).fill("page").middle(100, 22).inset(1)
    # With no colours, a dark terminal draws in white.
    is_negative = theme == "dark" and not canvas.frame.colour
    rows = qr.rows_of(invite.qr, negative=is_negative)
    size = len(invite.qr)
    if canvas.frame.blocks and len(rows) <= body.height and size + _LEAST_TEXT_CELLS <= body.width:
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
