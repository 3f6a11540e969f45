"""Steps back and forth through a checked record."""

from collections import Counter
from collections.abc import Callable

from p2pdoubt.api.events import Update
from p2pdoubt.api.views import GameView, Replay, TableView
from p2pdoubt.rules.cards import RANKS, Cards, rank_of
from p2pdoubt.rules.events import Doubted, Played
from p2pdoubt.ui.screen.game import felt, seats
from p2pdoubt.ui.screen.game.scene import Scene
from p2pdoubt.ui.screen.pages import reading
from p2pdoubt.ui.screen.toolkit import art, widgets
from p2pdoubt.ui.screen.toolkit.canvas import Canvas, Span, length
from p2pdoubt.ui.screen.toolkit.navigator import Navigator, Page
from p2pdoubt.ui.screen.toolkit.widgets import Button
from p2pdoubt.ui.words import guide
from p2pdoubt.ui.words.retelling import checked, closing_note, retell, steps

_FAR = 10**9
_STEPS = {"left": -1, "right": 1, "enter": 1, "wheel-up": -1, "wheel-down": 1}
_STEPS |= {"pageup": -10, "pagedown": 10, "home": -_FAR, "end": _FAR}
_KEYS = (
    Button("←", "back", "left"),
    Button("→", "forward", "right"),
    Button("↑↓", "doubt to doubt", "down"),
    Button("Home", "start"),
    Button("End", "finish"),
    Button("Esc", "close", "escape"),
)
_SEAT_CELLS = 23


class ReplayPage(Page):
    def __init__(self, navigator: Navigator, close: Callable[[], None]) -> None:
        self._navigator = navigator
        self._close = close
        self._replay: Replay | None = None
        self._message = f"{guide.CHECKING}…"
        self._step = 0

    def load(self, read: Callable[[], Replay]) -> None:
        self._navigator.in_background(read, self.show, self._fail)

    def show(self, replay: Replay) -> None:
        if steps(replay):
            self._replay = replay
        else:
            self._fail(guide.NOTHING_TO_REPLAY)

    def _fail(self, problem: str) -> None:
        self._message = problem

    def title(self) -> str:
        return "Replay"

    def press(self, key: str) -> None:
        if key in ("escape", "c-c"):
            self._close()
        elif key in ("c", "C"):
            self._navigator.switch_theme()
        elif self._replay:
            moments = steps(self._replay)
            doubts = [n for n, moment in enumerate(moments) if isinstance(moment.event, Doubted)]
            if key == "down":
                self._step = min((n for n in doubts if n > self._step), default=_FAR)
            elif key == "up":
                self._step = max((n for n in doubts if n < self._step), default=0)
            self._step = min(max(self._step + _STEPS.get(key, 0), 0), len(moments) - 1)

    def draw(self, canvas: Canvas) -> None:
        replay = self._replay
        if replay is None:
            widgets.header(canvas, "Replay")
            widgets.footer(canvas, widgets.ESCAPE)
            reading.column(canvas).paragraph(canvas.height // 3, self._message, centred=True)
            return
        widgets.header(canvas, replay.table, f"Replay of game {replay.number}", aside=replay.words)
        widgets.footer(canvas, *_KEYS)
        moments = steps(replay)
        moment = moments[self._step]
        scene = _scene(replay, self._step)
        body = canvas.rows(1, canvas.height - 2).middle(120, 34).inset(1)
        spare = body.height - len(replay.players) - 3
        y = int(spare > felt.HEIGHT + 1)
        for seat in range(len(replay.players)):
            row = body.rows(y + seat, 1)
            seats.label(row.part(0, 0, _SEAT_CELLS, 1), scene, seat)
            row.put(_SEAT_CELLS + 1, 0, "│", "faint")
            _hand(row.part(_SEAT_CELLS + 3, 0, row.width, 1), moment.hands.get(seat))
        y += len(replay.players) + y
        if spare >= felt.HEIGHT:
            rows = felt.TALL_HEIGHT if spare >= 20 else felt.HEIGHT
            played = moment.event if isinstance(moment.event, Played) else None
            felt.draw(body.rows(y, rows), scene, played.cards if played else None)
            y += rows
        notes = [
            note for told in moments[: self._step + 1][-9:] for note in retell(told, scene.voice)
        ]
        if self._step == len(moments) - 1:
            notes.append(closing_note(replay, scene.voice))
        widgets.recent(body.rows(y, body.height - y - 1).inset(1), notes)
        place = ("strong", f" {self._step + 1}/{len(moments)}  ")
        bar = widgets.meter((self._step + 1) / len(moments), 16)
        body.put(1, body.height - 1, [*bar, place, ("dim", checked(replay))])


def _scene(replay: Replay, step: int) -> Scene:
    moment = steps(replay)[step]
    view = GameView(replay.table, replay.number, replay.players, None, moment.game)
    scene = Scene(view)
    scene.follow(view, Update(TableView(game=view), moment.event, past=True), 0)
    return scene


def _hand(canvas: Canvas, hand: Cards | None) -> None:
    if hand is None:
        canvas.put(0, 0, "not opened", "dim")
        return
    line: list[Span] = []
    for card in hand:
        line += [("lie" if art.suit_ink(card) == "red" else "", art.card_text(card)), ("", " ")]
    if length(line) > canvas.width:
        held = Counter(map(rank_of, hand))
        line = [("", " ".join(f"{RANKS[rank]}×{count}" for rank, count in sorted(held.items())))]
    canvas.put(0, 0, line)
