"""One step of a replay: every opened hand, the felt, and the lines that led there."""

from collections import Counter

from p2pdoubt.api.events import Update
from p2pdoubt.api.views import TableView
from p2pdoubt.rules.cards import Cards
from p2pdoubt.rules.events import Doubted, Played
from p2pdoubt.session.words.narration import LogLine
from p2pdoubt.session.words.retelling import Retelling
from p2pdoubt.session.words.voice import Voice
from p2pdoubt.terminal.screen.game import felt, seats
from p2pdoubt.terminal.screen.game.scene import TURN_OVER_S, Scene
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length

_SEAT_CELLS = 23
_STEPS_TOLD = 9


def draw(canvas: Canvas, game: Retelling, step: int, since: float) -> None:
    event, players = game.steps[step].event, len(game.replay.players)
    scene, view = Scene(game.view(max(step - 1, 0))), game.view(step)
    scene.follow(view, Update(TableView(game=view), event), since)
    # Neither the hands nor the log may give a doubt away before its cards have turned.
    canvas.frame.redraw_at(since + TURN_OVER_S)
    settled = step - (isinstance(event, Doubted) and canvas.frame.now < since + TURN_OVER_S)
    body = canvas.middle(120, 34).inset(1)
    spare = body.height - players - 3
    gap = int(spare > felt.HEIGHT + 1)
    for seat in range(players):
        row = body.rows(gap + seat, 1)
        seats.label(row.part(0, 0, _SEAT_CELLS, 1), scene, seat)
        row.put(_SEAT_CELLS + 1, 0, "│", "faint")
        _hand(row.part(_SEAT_CELLS + 3, 0, row.width, 1), game.steps[settled].hands.get(seat))
    y = players + 2 * gap
    if spare >= felt.HEIGHT:
        rows = felt.TALL_HEIGHT if spare >= 20 else felt.HEIGHT
        felt.draw(body.rows(y, rows), scene, event.cards if isinstance(event, Played) else None)
        y += rows
    widgets.recent(body.rows(y, body.height - y - 1).inset(1), _log(game, settled, scene.voice))
    bar = widgets.meter((step + 1) / len(game.steps), 16)
    place = ("strong", f" {step + 1}/{len(game.steps)}  ")
    body.put(1, body.height - 1, [*bar, place, ("dim", game.checked)])


def _log(game: Retelling, step: int, voice: Voice) -> list[LogLine]:
    latest = range(step + 1)[-_STEPS_TOLD:]
    lines = [line for told in latest for line in game.lines(told, voice)]
    return lines + [game.closing_line(voice)] * (step == len(game.steps) - 1)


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
