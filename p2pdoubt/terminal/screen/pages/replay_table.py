"""One step of a replay: every opened hand, the felt, and the lines that led there."""

from collections import Counter

from p2pdoubt.rules.cards import Cards
from p2pdoubt.rules.events import Played
from p2pdoubt.session.now import Now
from p2pdoubt.session.scenes.replay import replay_state
from p2pdoubt.session.words.retelling import Retelling
from p2pdoubt.terminal.screen.game import felt_view, seats
from p2pdoubt.terminal.screen.game.local import SCREEN
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length

_SEAT_CELLS = 23


def draw(canvas: Canvas, game: Retelling, step: int, since: float) -> None:
    event = game.steps[step].event
    players = len(game.replay.players)
    state, settled = replay_state(game, step, since, Now(canvas.frame.now), SCREEN)
    canvas.frame.redraw_at(state.stale_at)
    body = canvas.middle(120, 34).inset(1)
    spare = body.height - players - 3
    gap = 1 if spare > felt_view.HEIGHT + 1 else 0
    for seat in range(players):
        row = body.rows(gap + seat, 1)
        seats.label(row.part(0, 0, _SEAT_CELLS, 1), state.seats[seat], seat)
        row.put(_SEAT_CELLS + 1, 0, "│", "faint")
        _hand(row.part(_SEAT_CELLS + 3, 0, row.width, 1), game.steps[settled].hands.get(seat))
    y = players + 2 * gap
    if spare >= felt_view.HEIGHT:
        rows = felt_view.TALL_HEIGHT if spare >= 20 else felt_view.HEIGHT
        face_up = event.cards if isinstance(event, Played) else None
        felt_view.draw(body.rows(y, rows), state, face_up=face_up)
        y += rows
    widgets.recent(body.rows(y, body.height - y - 1).inset(1), state.log)
    bar = widgets.meter((step + 1) / len(game.steps), 16)
    place = ("strong", f" {step + 1}/{len(game.steps)}  ")
    body.put(1, body.height - 1, [*bar, place, ("dim", game.checked)])


def _hand(canvas: Canvas, hand: Cards | None) -> None:
    if hand is None:
        canvas.put(0, 0, "not opened", "dim")
        return
    line: list[Span] = []
    for card in hand:
        line += [("lie" if art.suit_ink(card) == "red" else "", art.card_text(card)), ("", " ")]
    if length(line) > canvas.width:
        held = Counter(art.card_text(card)[:-1] for card in hand)
        line = [("", " ".join(f"{rank}×{count}" for rank, count in held.items()))]
    canvas.put(0, 0, line)
