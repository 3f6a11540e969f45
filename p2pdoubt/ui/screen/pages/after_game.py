"""The part of a table's page that shows between the end of one game and the next."""

from collections.abc import Callable
from pathlib import Path

from p2pdoubt.api.commands import OpenCards, Rematch
from p2pdoubt.api.events import Update
from p2pdoubt.api.views import TableView
from p2pdoubt.ui.screen.game.scene import Scene
from p2pdoubt.ui.screen.pages import results
from p2pdoubt.ui.screen.pages.replay_page import ReplayPage
from p2pdoubt.ui.screen.pages.stay import Stay
from p2pdoubt.ui.screen.toolkit.canvas import Canvas
from p2pdoubt.ui.screen.toolkit.navigator import Page
from p2pdoubt.ui.words import guide


class AfterGame:
    def __init__(self, stay: Stay) -> None:
        self._stay = stay
        self._view = TableView()
        self._replay: ReplayPage | None = None

    def follow(self, update: Update) -> None:
        """Is given every update of the stay, during the games too."""
        self._view = update.view
        if not (update.view.game and update.view.game.result):
            self._replay = None

    def draw(self, canvas: Canvas, scene: Scene, cue: str) -> None:
        if self._replay:
            self._replay.draw(canvas)
        elif scene.view.result:
            results.draw(canvas, scene, scene.view.result, self._view.lobby, cue)

    def press(self, key: str, scene: Scene) -> bool:
        """Says whether it took the key. If not, Esc and Ctrl-C leave, and Tab shows the lobby."""
        stay = self._stay
        if self._replay:
            self._replay.press(key)
        elif key == "r":
            stay.send(Rematch())
        elif key == "o" and scene.view.me is not None:
            stay.send(OpenCards())
        elif key == "v" and scene.view.record:
            path = Path(scene.view.record)
            self._replay = ReplayPage(stay.navigator, self._close_replay)
            self._replay.load(lambda: stay.services.replay(path))
        elif key == "v":
            stay.cue.say(guide.NO_RECORD)
        else:
            return False
        return True

    def farewell(self, done: Callable[[], None]) -> Page | None:
        """A last page for when the table has closed, which calls `done` to end."""
        return None

    def _close_replay(self) -> None:
        self._replay = None
