"""A row for each player of a finished game: their place, and their award or else their figures."""

from collections.abc import Sequence

from p2pdoubt.session.game_state import Seat
from p2pdoubt.session.lobby_state import Finisher, Results
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length
from p2pdoubt.terminal.screen.toolkit.text import fit
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink

_PLAYER_CELLS = 35  # a place, a name, the wins, and the cards left
_STATE_CELLS = 7
_FIGURE_CELLS = 7


def draw(canvas: Canvas, results: Results, seats: Sequence[Seat], *, with_figures: bool) -> None:
    widgets.heading(canvas, 0, "Places")
    named = min(_PLAYER_CELLS, canvas.width - _STATE_CELLS)
    rest = canvas.part(named, 0, canvas.width - named - _STATE_CELLS + 2, canvas.height)
    columns = rest.width // _FIGURE_CELLS if with_figures else 0
    if columns:
        rest.put(0, 0, _in_columns(results.columns[:columns]) + " ", "accent")
    awards = {award.seat: award.title for award in results.awards}
    for y, place in enumerate(results.places, 1):
        row = canvas.rows(y, 1)
        player = seats[place.seat]
        after_name = _player(row.part(0, 0, named, 1), place, player)
        if with_figures:
            rest.put(0, y, _in_columns(place.figures[:columns]))
        else:
            rest.put(3, y, awards.get(place.seat, ""), "loud")
        row.right(0, place.state, "true" if place.state == "ready" else "dim")
        widgets.bubble(row.part(after_name + 1, 0, row.width, 1), player.says)


def _player(row: Canvas, place: Finisher, player: Seat) -> int:
    """Returns the column after the name."""
    lead: list[Span] = [("accent" if place.won else "dim", f"{place.place:>4} ")]
    lead += [("team", f"[{player.team}] ")] if player.team else []
    wins = [("accent", f" ★{place.wins}")] if place.wins else []
    name = fit(player.name, row.width - length([*lead, *wins]) - len(place.standing) - 1)
    row.right(0, place.standing, "dim")
    return row.put(0, 0, [*lead, (seat_ink(player.colour), name), *wins])


def _in_columns(texts: Sequence[str]) -> str:
    return "".join(text.rjust(_FIGURE_CELLS) for text in texts)
