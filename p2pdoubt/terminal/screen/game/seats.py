"""The players: a row each, a plate each, or plates round the table."""

import math
from dataclasses import dataclass

from p2pdoubt.rules.game import Phase
from p2pdoubt.session.words.outcome import standing
from p2pdoubt.session.words.voice import ordinal, team_letter
from p2pdoubt.terminal.screen.game.scene import Scene
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length
from p2pdoubt.terminal.screen.toolkit.text import fit
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink

PLATE_WIDTH = 21
PLATE_HEIGHT = 3
_NARROWEST_PLATE = 18
_NEARLY_OUT = 3
_THINKING_SHOWN_FROM_S = 3
_PUT_BACK_SHOWN_S = 1.5
# For each number of seats: how many sit along the bottom, each side and the top.
_SIDES = {2: (1, 0, 1), 3: (1, 1, 0), 4: (1, 1, 1), 5: (1, 1, 2), 6: (1, 2, 1), 7: (1, 2, 2)}
_SIDES |= {8: (1, 2, 3), 9: (3, 2, 2), 10: (3, 2, 3)}


@dataclass(frozen=True)
class SpeechPlaces:
    """Where each seat's talk goes. Bubbles lap over the felt, so they are drawn after it."""

    speech: dict[int, Canvas]

    def draw_talk(self, scene: Scene) -> None:
        for seat, area in self.speech.items():
            scene.chat.bubbles.draw(area, scene.view.players[seat].name)


def strip_height(columns: int, seats: int) -> int:
    return PLATE_HEIGHT if _plates_fit(columns, seats) else math.ceil(seats / 2)


def strip(canvas: Canvas, scene: Scene) -> SpeechPlaces:
    """Along the top of the canvas. A plate's talk takes the row below it."""
    seats, speech = scene.view.game.seats, {}
    if _plates_fit(canvas.width, seats):
        step = min((canvas.width + 1) // seats, PLATE_WIDTH + 4)
        canvas = canvas.middle(step * seats - 1)
        for seat in range(seats):
            _plate(canvas.part(seat * step, 0, step - 1, PLATE_HEIGHT), scene, seat)
            speech[seat] = canvas.part(seat * step, PLATE_HEIGHT, step - 1, 1)
        return SpeechPlaces(speech)
    half, rows = canvas.width // 2, math.ceil(seats / 2)
    for seat in range(seats):
        speech[seat] = _row(canvas.part(seat // rows * half, seat % rows, half - 1, 1), scene, seat)
    return SpeechPlaces(speech)


def _plates_fit(columns: int, seats: int) -> bool:
    return (columns + 1) // seats > _NARROWEST_PLATE


def round_table(canvas: Canvas, scene: Scene) -> tuple[Canvas, SpeechPlaces]:
    """I sit at the bottom, and play goes clockwise. Also gives the room left for the felt."""
    seats = scene.view.game.seats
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
    speech = {}
    for offset, (x, y) in enumerate(places):
        seat = ((scene.view.me or 0) + offset) % seats
        _plate(canvas.part(x, y, PLATE_WIDTH, PLATE_HEIGHT), scene, seat)
        if y == near[0][1]:
            speech[seat] = canvas.part(x, y - 1, PLATE_WIDTH, 1)
        else:
            speech[seat] = canvas.part(x, y + PLATE_HEIGHT, PLATE_WIDTH, 3 if y else 1)
    return felt, SpeechPlaces(speech)


def _plate(canvas: Canvas, scene: Scene, seat: int) -> None:
    canvas.fill("active" if _has_turn(scene, seat) else "bar")
    inside = canvas.inset(1)
    inside.put(0, 0, _name(scene, seat, inside.width))
    count = _count(canvas, scene, seat)
    x = inside.put(0, 1, [count, ("dim", " ")])
    held = scene.view.game.counts[seat] * (seat in scene.view.game.active)
    inside.put(x, 1, "▌" * min(held, inside.width - x), "dim")
    inside.put(0, 2, [_status(canvas, scene, seat)])


def _row(canvas: Canvas, scene: Scene, seat: int) -> Canvas:
    """Returns the room of the status, which talk may cover."""
    if _has_turn(scene, seat):
        canvas.fill("active")
    named = min(23, canvas.width - 13)
    label(canvas.part(0, 0, named, 1), scene, seat)
    canvas.put(named + 2, 0, [_status(canvas, scene, seat)])
    return canvas.part(named + 1, 0, canvas.width, 1)


def label(canvas: Canvas, scene: Scene, seat: int) -> None:
    """A name and a count, on one row."""
    indent = 1 if _has_turn(scene, seat) else 3
    canvas.put(indent, 0, _name(scene, seat, canvas.width - indent - 4))
    canvas.right(0, [_count(canvas, scene, seat)])


def in_a_line(canvas: Canvas, scene: Scene) -> int:
    """Names and counts run together, for the smallest windows. Returns the rows used."""
    x = y = 0
    for seat in range(scene.view.game.seats):
        game, (ink, count) = scene.view.game, _count(canvas, scene, seat)
        away = [("loud", " away")] if seat in scene.view.away else []
        held = count.strip() if seat in game.active else standing(game, seat)
        line = [*_name(scene, seat, 10), ("", " "), (ink, held), *away]
        if x + length(line) > canvas.width:
            x, y = 0, y + 1
        x = canvas.put(x, y, line) + 2
    return y + 1


def _has_turn(scene: Scene, seat: int) -> bool:
    game = scene.view.game
    on = game.phase not in (Phase.DEAL, Phase.LEAD, Phase.OVER) and scene.view.result is None
    return on and seat == game.turn


def _name(scene: Scene, seat: int, room: int) -> list[Span]:
    game = scene.view.game
    marks: list[Span] = [("strong", "► ")] if _has_turn(scene, seat) else []
    if game.rules.teams:
        marks.append(("team", f"[{team_letter(seat, game.rules.teams)}] "))
    ink = seat_ink(seat) if seat in game.active else "dim"
    return [*marks, (ink, fit(scene.voice.name(seat), room - length(marks)))]


def _count(canvas: Canvas, scene: Scene, seat: int) -> Span:
    game = scene.view.game
    if seat not in game.active or game.phase is Phase.DEAL:
        return "dim", "-"
    held = game.counts[seat]
    return ("alarm", f" {held}!") if held <= _NEARLY_OUT else ("strong", str(held))


def _status(canvas: Canvas, scene: Scene, seat: int) -> Span:
    view, game = scene.view, scene.view.game
    if seat in game.out:
        return "true", f"out, {ordinal(game.out.index(seat) + 1)}"
    if seat in game.resigned:
        return "dim", "resigned"
    if seat in game.removed or seat in view.left:
        return "dim", "has left"
    if seat in view.away:
        gone = max(int(canvas.frame.now - view.away[seat]), 0)
        canvas.frame.redraw_at(view.away[seat] + gone + 1)
        return "loud", f"away {gone // 60}:{gone % 60:02}"
    if game.phase is Phase.DEAL:
        return "dim", "working" if seat in view.waiting_for else "ready"
    if seat == game.doubter:
        return "loud", "doubts it!"
    if tell := _tell(canvas, scene, seat):
        return tell
    if game.counts[seat] <= 1:
        return "loud", "LAST CARD"
    if game.claim and seat == game.claim.seat:
        return "accent", "just played"
    if seat in game.callers and seat in view.passed:
        return "dim", "let it go"
    if _has_turn(scene, seat):
        return "strong", "to play" if game.phase is Phase.PLAY else "plays next"
    if seat in game.passed:
        return "dim", "passed"
    level = view.players[seat].level
    return "dim", f"{level} bot" if level else ""


def _tell(canvas: Canvas, scene: Scene, seat: int) -> Span | None:
    """What another player is seen to do on their turn, and for how long."""
    view, frame = scene.view, canvas.frame
    if seat == view.me or not _has_turn(scene, seat):
        return None
    if frame.now < scene.lifts.put_back_at + _PUT_BACK_SHOWN_S:
        frame.redraw_at(scene.lifts.put_back_at + _PUT_BACK_SHOWN_S)
        return "loud", "puts back…"
    doing = f"lifts {view.lifted}" if view.lifted else ""
    if view.thinking_since is not None:
        seconds = max(int(frame.now - view.thinking_since), 0)
        frame.redraw_at(view.thinking_since + max(seconds + 1, _THINKING_SHOWN_FROM_S))
        if seconds >= _THINKING_SHOWN_FROM_S:
            doing = f"{doing or 'thinks'} · {seconds}s"
    return ("strong", doing) if doing else None
