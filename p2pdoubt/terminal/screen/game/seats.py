"""The players: a row each, a plate each, or plates round the table."""

import math
from collections.abc import Sequence

from p2pdoubt.session.game_state import Seat
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length
from p2pdoubt.terminal.screen.toolkit.text import fit
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink

PLATE_WIDTH = 21
PLATE_HEIGHT = 3
_NARROWEST_PLATE = 14
_BAR_CELLS = 7  # in a row, where each stands for two cards
# For each number of seats: how many sit along the bottom, each side and the top.
_SIDES = {2: (1, 0, 1), 3: (1, 1, 0), 4: (1, 1, 1), 5: (1, 1, 2), 6: (1, 2, 1), 7: (1, 2, 2)}
_SIDES |= {8: (1, 2, 3), 9: (3, 2, 2), 10: (3, 2, 3)}


Seats = Sequence[Seat]
Speech = dict[int, Canvas]  # where each seat's talk goes


def draw_talk(speech: Speech, seats: Seats) -> None:
    """Bubbles lap over the felt, so they are drawn after it."""
    for seat, area in speech.items():
        widgets.bubble(area, seats[seat].says)


def strip_height(columns: int, seats: int) -> int:
    return PLATE_HEIGHT if _plates_fit(columns, seats) else math.ceil(seats / 2)


def strip(canvas: Canvas, players: Seats) -> Speech:
    """Along the top of the canvas. A plate's talk takes the row below it."""
    seats = len(players)
    speech = {}
    if _plates_fit(canvas.width, seats):
        step = min((canvas.width + 1) // seats, PLATE_WIDTH + 4)
        canvas = canvas.middle(step * seats - 1)
        for seat in range(seats):
            _plate(canvas.part(seat * step, 0, step - 1, PLATE_HEIGHT), players[seat], seat)
            speech[seat] = canvas.part(seat * step, PLATE_HEIGHT, step - 1, 1)
        return speech
    half = canvas.width // 2
    rows = math.ceil(seats / 2)
    named = min(
        max(length(_name(each, 0, half)) + (5 if each.turn else 7) for each in players), half - 14
    )
    for seat in range(seats):
        row = canvas.part(seat // rows * half, seat % rows, half - 1, 1)
        speech[seat] = _row(row, players[seat], seat, named)
    return speech


def _plates_fit(columns: int, seats: int) -> bool:
    return (columns + 1) // seats > _NARROWEST_PLATE


def round_table(canvas: Canvas, players: Seats) -> tuple[Canvas, Speech]:
    """I sit at the bottom, and play goes clockwise. Also gives the room left for the felt."""
    seats = len(players)
    bottom, side, top = _SIDES[seats]
    above = PLATE_HEIGHT if top else 0
    beside = PLATE_WIDTH + 1
    felt = canvas.part(
        beside, above, canvas.width - 2 * beside, canvas.height - above - PLATE_HEIGHT
    )

    def across(count: int, y: int) -> list[tuple[int, int]]:
        step = min(felt.width // max(count, 1), PLATE_WIDTH + 8)
        step = max(step, PLATE_WIDTH + 1)
        first = (canvas.width - step * (count - 1) - PLATE_WIDTH) // 2
        return [(first + step * place, y) for place in range(count)]

    heights = [above + felt.height * (2 * n + 1) // (2 * side) - 1 for n in range(side)]
    near = across(bottom, canvas.height - PLATE_HEIGHT)[::-1]
    places = [
        *near[bottom // 2 :],
        *((0, y) for y in reversed(heights)),
        *across(top, 0),
        *((canvas.width - PLATE_WIDTH, y) for y in heights),
        *near[: bottom // 2],
    ]
    me = next((seat for seat, each in enumerate(players) if each.me), 0)
    speech = {}
    for offset, (x, y) in enumerate(places):
        seat = (me + offset) % seats
        _plate(canvas.part(x, y, PLATE_WIDTH, PLATE_HEIGHT), players[seat], seat)
        if y == near[0][1]:
            speech[seat] = canvas.part(x, y - 1, PLATE_WIDTH, 1)
        else:
            speech[seat] = canvas.part(x, y + PLATE_HEIGHT, PLATE_WIDTH, 3 if y else 1)
    return felt, speech


def _plate(canvas: Canvas, player: Seat, seat: int) -> None:
    inside = canvas.fill("active" if player.turn else "bar").inset(1)
    inside.put(0, 0, _name(player, seat, inside.width))
    x = inside.put(0, 1, [_count(player), ("dim", " ")])
    inside.put(x, 1, "▌" * min(player.cards or 0, inside.width - x), "dim")
    inside.put(0, 2, player.status, player.tone)


def _row(canvas: Canvas, player: Seat, seat: int, named: int) -> Canvas:
    """Returns the room of the status, which talk may cover."""
    if player.turn:
        canvas.fill("active")
    label(canvas.part(0, 0, named, 1), player, seat)
    bar = min(_BAR_CELLS, canvas.width - named - 14)
    canvas.put(named + 1, 0, "▌" * min(math.ceil((player.cards or 0) / 2), bar), "dim")
    canvas.put(named + bar + 2, 0, player.status, player.tone)
    return canvas.part(named + 1, 0, canvas.width, 1)


def label(canvas: Canvas, player: Seat, seat: int) -> None:
    """A name and a count, on one row."""
    indent = 1 if player.turn else 3
    canvas.put(indent, 0, _name(player, seat, canvas.width - indent - 4))
    canvas.right(0, [_count(player)])


def in_a_line(canvas: Canvas, players: Seats) -> int:
    """Names and counts run together, for the smallest windows. Returns the rows used."""
    x = y = 0
    for seat, player in enumerate(players):
        ink, count = _count(player)
        held = player.status if player.cards is None else count.strip()
        away = [("loud", " away")] if player.away and player.cards is not None else []
        line = [*_name(player, seat, 10), ("", " "), (ink, held), *away]
        if x + length(line) > canvas.width:
            x, y = 0, y + 1
        x = canvas.put(x, y, line) + 2
    return y + 1


def _name(player: Seat, seat: int, room: int) -> list[Span]:
    marks: list[Span] = [("strong", "► ")] if player.turn else []
    if player.team:
        marks.append(("team", f"[{player.team}] "))
    wins = [("accent", f" ★{player.wins}")] if player.wins else []
    ink = "dim" if player.cards is None else seat_ink(player.colour)
    return [*marks, (ink, fit(player.name, room - length([*marks, *wins]))), *wins]


def _count(player: Seat) -> Span:
    if player.cards is None:
        return "dim", "-"
    return ("alarm", f" {player.cards}!") if player.nearly_out else ("strong", str(player.cards))
