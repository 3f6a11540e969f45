"""The keeping-track panel: the claims in the pile, and the shown cards that each player took."""

from collections.abc import Sequence

from p2pdoubt.session.game_state import Tracked
from p2pdoubt.session.state import State
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink

WIDTH = 24
_MORE: Span = ("dim", "… L shows it all")


def draw(canvas: Canvas, state: State) -> None:
    """Draws the panel. Where room is short, its parts share it, and the oldest claims go first."""
    inside = canvas.fill("shelf").inset(1)
    pile, took = _parts(state, inside.width)
    took_rows = min(len(took), max(inside.height // 2, inside.height - len(pile)))
    pile_rows = inside.height - took_rows
    if len(pile) > pile_rows:
        heading = pile[0]
        newest = pile[len(pile) - pile_rows + 2 :]
        pile = [heading, _MORE, *newest][:pile_rows]
    if len(took) > took_rows:
        took = [*took[: took_rows - 1], _MORE]
    gap = [("", "")] if len(pile) + len(took) < inside.height else []
    for y, line in enumerate([*pile, *gap, *took]):
        inside.put(0, y, [line])


def lines(state: State, room: int) -> list[Span]:
    """Gives the whole panel with nothing cut, for the end of the log."""
    pile, took = _parts(state, room)
    return [*pile, ("", ""), *took]


def _parts(state: State, room: int) -> tuple[list[Span], list[Span]]:
    pile = _part("In this pile", state.in_the_pile, room)
    return pile, _part("Seen to take", state.seen_to_take, room)


def _part(title: str, told: Sequence[Tracked], room: int) -> list[Span]:
    rows: list[Span] = []
    for entry in told:
        ink = seat_ink(entry.colour)
        # An entry that needs more than one line leaves a column to indent the later ones.
        first, *rest = wrap(entry.text, room - 1 if len(entry.text) > room else room)
        rows.append((ink, first))
        rows += [(ink, f" {line}") for line in rest]
    if not rows:
        rows.append(("dim", "Nothing yet."))
    return [("accent", title), *rows]
