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
_BAR_CELLS = 7  # In a player's row, each cell of the bar stands for two cards.
# For each number of seats, this gives how many sit along the bottom, each side and the top.
_SIDES = {
    2: (1, 0, 1),
    3: (1, 1, 0),
    4: (1, 1, 1),
    5: (1, 1, 2),
    6: (1, 2, 1),
    7: (1, 2, 2),
    8: (1, 2, 3),
    9: (3, 2, 2),
    10: (3, 2, 3),
}


Seats = Sequence[Seat]
Speech = dict[int, Canvas]  # where each seat's talk goes


def draw_talk(speech: Speech, seats: Seats) -> None:
    """Draws what each seat says. Bubbles lap over the felt, so this is called after it is drawn."""
    for seat, area in speech.items():
        widgets.bubble(area, seats[seat].says)


def strip_height(columns: int, seats: int) -> int:
    return PLATE_HEIGHT if _plates_fit(columns, seats) else math.ceil(seats / 2)


def strip(canvas: Canvas, players: Seats) -> Speech:
    """Draws the players along the top of the canvas, and gives the places for their talk."""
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
    longest = max(length(_name(player, 0, half)) + (5 if player.turn else 7) for player in players)
    label_width = min(longest, half - 14)
    for seat in range(seats):
        row = canvas.part(seat // rows * half, seat % rows, half - 1, 1)
        speech[seat] = _row(row, players[seat], seat, label_width)
    return speech


def _plates_fit(columns: int, seats: int) -> bool:
    return (columns + 1) // seats > _NARROWEST_PLATE


def round_table(canvas: Canvas, players: Seats) -> tuple[Canvas, Speech]:
    """Draws plates round the table, with mine at the bottom and play going clockwise.

    It gives the room that is left for the felt, and the places for talk.
    """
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

    heights = [above + felt.height * (2 * place + 1) // (2 * side) - 1 for place in range(side)]
    bottom_y = canvas.height - PLATE_HEIGHT
    near = across(bottom, bottom_y)[::-1]
    # The places begin with mine, in the middle of the bottom edge, and go up the left side first.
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
        if y == bottom_y:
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


def _row(canvas: Canvas, player: Seat, seat: int, label_width: int) -> Canvas:
    """Draws a player on one row. Returns the room of their status, which talk may cover."""
    if player.turn:
        canvas.fill("active")
    label(canvas.part(0, 0, label_width, 1), player, seat)
    bar_width = min(_BAR_CELLS, canvas.width - label_width - 14)
    pairs = math.ceil((player.cards or 0) / 2)
    canvas.put(label_width + 1, 0, "▌" * min(pairs, bar_width), "dim")
    canvas.put(label_width + bar_width + 2, 0, player.status, player.tone)
    return canvas.part(label_width + 1, 0, canvas.width, 1)


def label(canvas: Canvas, player: Seat, seat: int) -> None:
    """Draws a player's name and count of cards, on one row."""
    indent = 1 if player.turn else 3
    canvas.put(indent, 0, _name(player, seat, canvas.width - indent - 4))
    canvas.right(0, [_count(player)])


def in_a_line(canvas: Canvas, players: Seats) -> int:
    """Runs the names and counts together, for the smallest windows. Returns the rows used."""
    x = 0
    y = 0
    for seat, player in enumerate(players):
        ink, count = _count(player)
        held = player.status if player.cards is None else count.strip()
        line = [*_name(player, seat, 10), ("", " "), (ink, held)]
        if player.away and player.cards is not None:
            line.append(("loud", " away"))
        if x + length(line) > canvas.width:
            x = 0
            y += 1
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
    if player.nearly_out:
        return "alarm", f" {player.cards}!"
    return "strong", str(player.cards)
