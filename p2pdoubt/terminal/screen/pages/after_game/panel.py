"""Follows a stay's games to their ends, and takes the keys at the results."""

import time
from collections.abc import Callable
from pathlib import Path

from p2pdoubt.api.commands import Rematch
from p2pdoubt.api.events import Update
from p2pdoubt.api.views import TableView
from p2pdoubt.session.opening import Opening, may_open
from p2pdoubt.session.words import guide, outcome, retelling, story
from p2pdoubt.session.words.evening import Evening
from p2pdoubt.terminal.screen.game import table_layout
from p2pdoubt.terminal.screen.game.scene import Scene
from p2pdoubt.terminal.screen.pages.after_game import layout
from p2pdoubt.terminal.screen.pages.after_game.podium import Podium
from p2pdoubt.terminal.screen.pages.after_game.reel import Reel
from p2pdoubt.terminal.screen.pages.replay_page import ReplayPage
from p2pdoubt.terminal.screen.pages.stay import Stay
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.navigator import Page
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_APPLAUSE_S = 3.0  # for the winner, before the reel


class AfterGame:
    def __init__(self, stay: Stay) -> None:
        self._stay = stay
        self._view = TableView()
        self._evening = Evening()
        self._opening = Opening(stay.services, stay.send)
        self._replay: ReplayPage | None = None
        self._reel: Reel | None = None  # until the results are first seen

    def follow(self, update: Update) -> None:
        """Is given every update of the stay, during the games too."""
        self._view = update.view
        self._evening.follow(update.view)
        self._opening.follow(update)
        if not (update.view.game and update.view.game.result):
            self._replay = self._reel = None

    def draw(self, canvas: Canvas, scene: Scene, cue: str) -> None:
        result, now = scene.view.result, canvas.frame.now
        if self._replay:
            self._replay.draw(canvas)
        elif result:
            reel = self._reel = self._reel or Reel(now + _APPLAUSE_S)
            reel.feed(story.reel(_highlights(scene)), now, final=outcome.all_opened(result))
            table_layout.header(canvas, scene.view)
            widgets.footer(canvas, *self._keys(scene, reel.is_over(now)))
            body, shot = canvas.rows(1, canvas.height - 2), reel.showing(canvas.frame)
            layout.draw(
                body, scene, result, self._view, shot=shot, bubbles=self._stay.bubbles, cue=cue
            )

    def _keys(self, scene: Scene, reel_is_over: bool) -> list[Button]:
        keys = [Button("O", "open my cards")] * may_open(scene.view)
        if self._has_secrets(scene):
            keys.append(Button("W", "stop opening" if self._opening.always else "always open"))
        if story.reel(_highlights(scene)):
            keys.append(Button("Space", "reel" if reel_is_over else "skip", " "))
        keys += [Button("V", "replay")] * bool(scene.view.record)
        keys += [Button("/", "talk")] * (not self._view.practice)
        return [*keys, Button("L", "log"), Button("Esc", "leave", "escape")]

    def _has_secrets(self, scene: Scene) -> bool:
        return scene.view.me is not None and not self._view.practice

    def press(self, key: str, scene: Scene) -> bool:
        """Says whether it took the key. If not, Esc and Ctrl-C leave, and Tab shows the lobby."""
        plays = {str(n): told.play.play for n, told in enumerate(_highlights(scene), 1)}
        if self._replay:
            self._replay.press(key)
        elif key == "r":
            self._stay.send(Rematch())
        elif key == "o":
            self._stay.cue.say(self._opening.open())
        elif key == "w" and self._has_secrets(scene):
            self._stay.cue.say(self._opening.set_always(not self._opening.always))
        elif key == " ":
            self._skip_or_repeat_reel()
        elif key == "v" or key in plays:
            self._open_replay(scene, plays.get(key))
        else:
            return False
        return True

    def _skip_or_repeat_reel(self) -> None:
        if self._reel and not self._reel.is_over(time.monotonic()):
            self._reel.skip()
        else:
            self._reel = Reel(time.monotonic())

    def _open_replay(self, scene: Scene, at_play: int | None) -> None:
        stay, record, result = self._stay, scene.view.record, scene.view.result
        if not (record and result):
            stay.cue.say(guide.NO_RECORD)
            return
        self._replay = ReplayPage(stay.navigator, self._close_replay, at_play)
        self._replay.load(
            lambda: retelling.with_my_cards(stay.services.replay(Path(record)), result)
        )

    def _close_replay(self) -> None:
        self._replay = None

    def farewell(self, done: Callable[[], None]) -> Page | None:
        """A last page for when the table has closed, which calls `done` to end."""
        return Podium(self._evening, done) if self._evening.deserves_a_podium else None


def _highlights(scene: Scene) -> list[story.Highlight]:
    result = scene.view.result
    return story.highlights(result, scene.view.game, scene.voice) if result else []
