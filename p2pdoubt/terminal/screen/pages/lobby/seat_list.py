"""The lobby's list of seats, with what each player has just said, and who each bot is."""

from collections.abc import Sequence

from p2pdoubt.rules.house import MAX_SEATS
from p2pdoubt.session.game_state import Seat
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length
from p2pdoubt.terminal.screen.toolkit.text import fit, short_names, wrap
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink


def draw(canvas: Canvas, seats: Sequence[Seat], chosen: int | None) -> None:
    widgets.heading(canvas, 0, f"Players: {len(seats)}")
    beside = canvas.part(5, 0, canvas.width, canvas.height)
    introduced = _introduced(seats, chosen, beside.width, canvas.height - 1 - len(seats))
    y = 1
    if len(seats) < canvas.height:
        shown = range(MAX_SEATS)
    else:
        shown = widgets.window(MAX_SEATS, chosen or 0, canvas.height - 1)
    for seat in shown:
        row = widgets.menu_row(canvas, y, seat == chosen, f"seat:{seat}")
        if seat >= len(seats):
            row.put(0, 0, f"{seat + 1:2} ·", "faint")
        else:
            _draw_player(row, seats, seat)
        y += 1
        if seat in introduced:
            y = beside.paragraph(y, seats[seat].about, "dim")


def _introduced(seats: Sequence[Seat], chosen: int | None, room: int, spare_rows: int) -> list[int]:
    """Gives the bots whose character there is room for: the chosen one, and then the newest."""
    bots = [seat for seat, player in enumerate(seats) if player.bot and player.about]
    introduced = []
    for seat in sorted(bots, key=lambda seat: (seat != chosen, -seat)):
        spare_rows -= len(wrap(seats[seat].about, room))
        if spare_rows >= 0:
            introduced.append(seat)
    return introduced


def _draw_player(row: Canvas, seats: Sequence[Seat], seat: int) -> None:
    player = seats[seat]
    lead: list[Span] = [("dim", f"{seat + 1:2} ")]
    if player.team:
        lead.append(("team", f"[{player.team}] "))
    facts = ", ".join(filter(None, (player.face, player.status)))
    most = row.width - length(lead) - min(length(player.name), 12) - 1
    detail = "" if player.says else fit(facts, most)
    room = row.width - length(lead) - length(detail) - 1
    name = short_names([each.name for each in seats], room)[seat]
    x = row.put(0, 0, [*lead, (seat_ink(player.colour), name)])
    row.right(0, detail, "dim")
    widgets.bubble(row.part(x + 1, 0, row.width, 1), player.says)
