"""Steps back and forth through a checked record, or lets it play by itself."""

from collections.abc import Callable

from p2pdoubt.api import clock
from p2pdoubt.api.views import Replay
from p2pdoubt.rules.events import Doubted
from p2pdoubt.session.words import guide
from p2pdoubt.session.words.retelling import Retelling
from p2pdoubt.terminal.screen.pages import reading, replay_table
from p2pdoubt.terminal.screen.toolkit import shortcuts, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Frame
from p2pdoubt.terminal.screen.toolkit.navigator import Navigator, Page
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_FAR = 10**9  # This is more steps than any game has.
_STRIDES = {
    "left": -1,
    "right": 1,
    "enter": 1,
    "wheel-up": -1,
    "wheel-down": 1,
    "pageup": -10,
    "pagedown": 10,
    "home": -_FAR,
    "end": _FAR,
}
_STEP_S = 1.2
_DOUBT_S = 2.8


class ReplayPage(Page):
    """A replay. Until `show` is given the checked record, the page says that it is checking."""

    def __init__(
        self, navigator: Navigator, close: Callable[[], None], at_play: int | None = None
    ) -> None:
        self._navigator = navigator
        self._close = close
        self._at_play = at_play
        self._game: Retelling | None = None
        self._message = f"{guide.CHECKING}…"
        self._step = 0
        self._stepped_at = 0.0
        self._running = False

    def load(self, read: Callable[[], Replay]) -> None:
        self._navigator.in_background(read, self.show, self._fail)

    def show(self, replay: Replay) -> None:
        game = Retelling(replay)
        if game.steps:
            self._game = game
            self._go(game, game.step_of(self._at_play) if self._at_play else 0)
        else:
            self._fail(guide.NOTHING_TO_REPLAY)

    def _fail(self, problem: str) -> None:
        self._message = problem

    def title(self) -> str:
        return "Replay"

    def press(self, key: str) -> None:
        key = shortcuts.shortcut(key)
        if key in ("escape", "c-c"):
            self._close()
        elif key == "c":
            self._navigator.switch_theme()
        elif self._game and key == " ":
            self._running = not self._running
            if self._running:
                self._go(self._game, (self._step + 1) % len(self._game.steps))
        elif self._game and (step := self._destination(self._game, key)) is not None:
            self._running = False
            self._go(self._game, step)

    def _destination(self, game: Retelling, key: str) -> int | None:
        """Gives the step that this key moves to, or None if it is no such key."""
        if key == "down":
            return min((step for step in game.doubts if step > self._step), default=_FAR)
        if key == "up":
            return max((step for step in game.doubts if step < self._step), default=0)
        if key in _STRIDES:
            return self._step + _STRIDES[key]
        for number, highlight in enumerate(game.highlights, 1):
            if key == str(number):
                return game.step_of(highlight.play.play)
        return None

    def _go(self, game: Retelling, step: int) -> None:
        self._step = min(max(step, 0), len(game.steps) - 1)
        self._stepped_at = clock.now()

    def _run_on(self, game: Retelling, frame: Frame) -> None:
        """Moves a running replay on by as many steps as are due."""
        while self._running and self._step < len(game.steps) - 1:
            is_doubt = isinstance(game.steps[self._step].event, Doubted)
            next_at = self._stepped_at + (_DOUBT_S if is_doubt else _STEP_S)
            if frame.now < next_at:
                frame.redraw_at(next_at)
                return
            self._step += 1
            self._stepped_at = next_at
        self._running = False

    def draw(self, canvas: Canvas) -> None:
        game = self._game
        if game is None:
            widgets.header(canvas, "Replay")
            widgets.footer(canvas, widgets.ESCAPE)
            reading.column(canvas).paragraph(canvas.height // 3, self._message, centred=True)
            return
        self._run_on(game, canvas.frame)
        replay = game.replay
        widgets.header(canvas, f"Replay of game {replay.number}", replay.table, aside=replay.words)
        buttons = [
            Button("Space", "pause" if self._running else "play", " "),
            Button("←", "back", "left"),
            Button("→", "on", "right"),
            Button("↑↓", "doubts", "down"),
        ]
        if told := len(game.highlights):
            buttons.append(Button(f"1-{told}" if told > 1 else "1", "the story", "1"))
        buttons += [
            Button("Home", "start"),
            Button("End", "finish"),
            Button("Esc", "close", "escape"),
        ]
        widgets.footer(canvas, *buttons)
        replay_table.draw(canvas.rows(1, canvas.height - 2), game, self._step, self._stepped_at)
