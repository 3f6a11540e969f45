"""A row for each player of a finished game: their place, what they did, and their wins."""

from collections.abc import Sequence

from p2pdoubt.session.state import Results, Seat
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length
from p2pdoubt.terminal.screen.toolkit.text import fit
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink

_PLAYER_CELLS = 31  # a place, a name, and the cards left
_STATE_CELLS = 7


def draw(canvas: Canvas, results: Results, seats: Sequence[Seat]) -> None:
    widgets.heading(canvas, 0, "Places")
    titles = list(results.columns)
    while titles[1:] and _PLAYER_CELLS + sum(map(_cells, titles)) + _STATE_CELLS > canvas.width:
        titles.pop()
    spare = canvas.width - _PLAYER_CELLS - sum(map(_cells, titles)) - _STATE_CELLS
    rooms = [_cells(title) + min(max(spare, 0) // 8, 3) for title in titles]
    figures_at = canvas.width - sum(rooms) - _STATE_CELLS
    canvas.put(figures_at, 0, "".join(map(str.rjust, titles, rooms)) + " ", "accent")
    for y, place in enumerate(results.places, 1):
        row, player = canvas.rows(y, 1), seats[place.seat]
        lead: list[Span] = [("accent" if place.won else "dim", f"{place.place:>4} ")]
        lead += [("team", f"[{player.team}] ")] if player.team else []
        name = fit(player.name, figures_at - length(lead) - len(place.standing) - 1)
        after_name = row.put(0, 0, [*lead, (seat_ink(player.colour), name)])
        x = row.put(figures_at - len(place.standing), 0, place.standing, "dim")
        wins, *deeds = place.figures
        figures = [("faint", "·") if wins == "0" else ("accent", wins), *(("", n) for n in deeds)]
        for (ink, figure), room in zip(figures, rooms, strict=False):
            x = row.put(x, 0, figure.rjust(room), ink)
        row.right(0, place.state, "true" if place.state == "ready" else "dim")
        widgets.bubble(row.part(after_name + 1, 0, row.width, 1), player.says)


def _cells(title: str) -> int:
    return len(title) + 1
