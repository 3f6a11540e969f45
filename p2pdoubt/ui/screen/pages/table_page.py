"""One visit to a table: follows its updates, and sends each key to the part that is showing."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from p2pdoubt.api.commands import Command, Leave, SetRules
from p2pdoubt.api.events import Closed, Refused, Update
from p2pdoubt.api.ports import Opener, Services
from p2pdoubt.api.views import GameView, TableView, Vote
from p2pdoubt.rules.events import DoubtRaised
from p2pdoubt.ui.open_table import OpenTable, remember
from p2pdoubt.ui.screen.game import table_layout
from p2pdoubt.ui.screen.game.game_keys import GameKeys
from p2pdoubt.ui.screen.game.scene import LONG_AGO, Scene
from p2pdoubt.ui.screen.pages import reading
from p2pdoubt.ui.screen.pages.after_game import AfterGame
from p2pdoubt.ui.screen.pages.attention import need
from p2pdoubt.ui.screen.pages.lobby import LobbyPanel
from p2pdoubt.ui.screen.pages.questions import Question, leave_game, leave_lobby
from p2pdoubt.ui.screen.pages.stay import Stay
from p2pdoubt.ui.screen.toolkit import widgets
from p2pdoubt.ui.screen.toolkit.bubbles import Bubbles
from p2pdoubt.ui.screen.toolkit.canvas import Canvas
from p2pdoubt.ui.screen.toolkit.navigator import Cue, Navigator, Page
from p2pdoubt.ui.screen.toolkit.widgets import Button
from p2pdoubt.ui.words import guide, narration, table_status


@dataclass(frozen=True)
class _Playing:
    scene: Scene
    keys: GameKeys


class TablePage(Page):
    def __init__(
        self,
        navigator: Navigator,
        services: Services,
        opener: Opener,
        closed: Callable[[str | None], None],
        *,
        notice: str = "",
        quiet: bool = False,
    ) -> None:
        self._navigator = navigator
        self._services = services
        self._closed = closed
        self._notice = notice
        self._quiet = quiet
        self._opened_at = time.monotonic()
        self._open_table: OpenTable | None = None
        self._view = TableView()
        self._cue = Cue()
        self._lobby: LobbyPanel | None = None
        self._playing: _Playing | None = None
        self._in_lobby = False  # rather than at the results, while there are both
        self._reading: tuple[str, reading.Scroll] | None = None
        self._question: Question | None = None
        self._after = AfterGame(Stay(navigator, services, self._send, self._cue, Bubbles()))
        self._rung_for: object = None
        self._closed_because = ""
        # After the first picture, so that a notice is up before the system's own prompt.
        navigator.after_drawing.append(lambda: self._open(opener))

    def _open(self, opener: Opener) -> None:
        def hear(update: Update) -> None:
            self._navigator.post(lambda: self._follow(update))

        self._open_table = self._navigator.open_table = OpenTable(opener, hear)

    def _send(self, command: Command) -> None:
        if self._closed_because and isinstance(command, Leave):
            self._close(None)
        elif self._open_table and not self._closed_because:
            self._open_table.send(command)
        if isinstance(command, SetRules):
            self._cue.say(remember(self._services, rules=command.rules))

    def _follow(self, update: Update) -> None:
        event, view = update.event, update.view
        if isinstance(event, Closed):
            self._follow_close(event.problem)
            return
        if isinstance(event, Refused):
            self._cue.say(event.message)
        if _stage(view) != _stage(self._view):
            self._question, self._in_lobby = None, False
        self._view = view
        self._after.follow(update)
        if view.lobby and self._lobby:
            self._lobby.view = view.lobby
        else:
            self._lobby = LobbyPanel(view.lobby, self._send, self._cue) if view.lobby else None
        if view.game:
            self._follow_game(view.game, update)
        else:
            self._playing = None
        needed = need(view)
        if needed.bell not in (None, self._rung_for) and not (update.past or self._quiet):
            self._navigator.wants_bell = True
        self._rung_for = needed.bell

    def _follow_close(self, problem: str | None) -> None:
        """Results are not snatched away when everyone else leaves."""
        if problem and table_status.is_safely_over(self._view):
            self._view, self._lobby = TableView(game=self._view.game), None
            self._after.follow(Update(self._view))
            self._closed_because = problem
        else:
            self._close(problem)

    def _close(self, problem: str | None) -> None:
        farewell = None if self._quiet else self._after.farewell(lambda: self._closed(problem))
        self._navigator.show(farewell) if farewell else self._closed(problem)

    def _follow_game(self, game: GameView, update: Update) -> None:
        before = self._playing and self._playing.scene.view
        is_new = not before or before.number != game.number or (before.result and not game.result)
        if self._playing is None or is_new:
            scene = Scene(game)
            scene.coach_turn = scene.coach_doubt = not self._services.preferences.coached
            self._playing = _Playing(scene, GameKeys(scene, self._send, self._cue))
            self._reading, self._notice = None, ""
        scene = self._playing.scene
        scene.follow(game, update, time.monotonic())
        event = update.event
        if isinstance(event, DoubtRaised) and game.me in event.late and not update.past:
            self._cue.say(narration.too_late([game.me], scene.voice))

    def title(self) -> str:
        return need(self._view).title

    def press(self, key: str) -> None:
        key = key.lower()
        self._cue.clear()
        playing = self._playing if self._playing and not self._playing.scene.view.result else None
        if self._open_table is None or self._open_table.leaving:
            if key == "c-c":
                self._navigator.finish()
        elif playing and playing.keys.answer(key):
            pass
        elif self._question:
            self._answer(self._question, key)
        elif key == "c-c" and not self._press_at_results(key):
            self._ask_to_leave()
        elif key == "c":
            self._cue.say(remember(self._services, theme=self._navigator.switch_theme()))
        elif key == "?" or (key == "l" and self._playing):
            same = self._reading and self._reading[0] == key
            self._reading = None if same else (key, reading.Scroll(from_end=key == "l"))
        elif self._reading:
            self._reading[1].press(key)
            if playing:
                playing.keys.answer_vote(key)
            if key in ("escape", "enter"):
                self._reading = None
        elif playing:
            playing.keys.press(key)
        else:
            self._press_between_games(key)
        if playing and not (playing.scene.coach_turn or playing.scene.coach_doubt):
            self._note_coached()

    def _note_coached(self) -> None:
        if not self._services.preferences.coached:
            remember(self._services, coached=True)

    def paste(self, text: str) -> None:
        covered = self._reading or self._question
        if self._playing and not self._playing.scene.view.result and not covered:
            self._playing.keys.paste(text)

    def _answer(self, question: Question, key: str) -> None:
        if key in question.commands:
            self._send(question.commands[key])
        if key in question.commands or key in ("escape", "n"):
            self._question = None

    def _ask_to_leave(self) -> None:
        game, lobby = self._view.game, self._view.lobby
        if self._playing and game and game.me is not None and not game.result:
            self._question = leave_game(self._playing.scene)
        elif lobby and not game and (question := leave_lobby(lobby)):
            self._question = question
        else:
            # While a seat is being resumed there is no view yet, and it must not be given up.
            self._send(Leave(keep_seat=not (game or lobby)))

    def _press_between_games(self, key: str) -> None:
        game, lobby = self._view.game, self._lobby
        if lobby and (self._in_lobby or not game):
            if key != "escape" or lobby.editing:
                lobby.press(key)
            elif game:
                self._in_lobby = False
            else:
                self._ask_to_leave()
        elif self._playing and time.monotonic() < self._playing.scene.results_at:
            # The key was meant for the game that has just ended.
            self._playing.scene.results_at = LONG_AGO
        elif self._press_at_results(key):
            pass
        elif key == "escape":
            self._ask_to_leave()
        elif key == "tab" and lobby:
            self._in_lobby = True
        elif key in ("y", "n") and lobby:
            lobby.press(key)

    def _press_at_results(self, key: str) -> bool:
        scene = self._playing and self._playing.scene
        return bool(scene and scene.view.result and self._after.press(key, scene))

    def draw(self, canvas: Canvas) -> None:
        if self._open_table and self._open_table.leaving:
            self._draw_wait(canvas, "Leaving the table…")
            return
        cue = self._cue.read(canvas) or self._closed_because
        if self._reading:
            widgets.header(canvas, "Log" if self._reading[0] == "l" else "Help")
            widgets.footer(canvas, *reading.KEYS)
        else:
            self._draw_table(canvas, cue)
            if not self._question:
                return
        body = canvas.rows(1, canvas.height - 2)
        if self._playing and not self._playing.scene.view.result:
            body = table_layout.reminder(body, self._playing.scene, self._vote, cue)
        if self._reading:
            self._draw_reading(body, *self._reading)
        if self._question:
            widgets.dialog(body, self._question.title, self._question.text, self._question.choices)

    @property
    def _vote(self) -> Vote | None:
        """Hidden while another question takes Y and N."""
        return self._playing.keys.vote if self._playing and not self._question else None

    def _draw_table(self, canvas: Canvas, cue: str) -> None:
        if self._lobby and (self._in_lobby or not self._playing):
            self._lobby.draw(canvas, self._notice, over_results=self._playing is not None)
        elif self._playing:
            scene = self._playing.scene
            canvas.frame.redraw_at(scene.results_at)
            if scene.view.result and canvas.frame.now >= scene.results_at:
                self._after.draw(canvas, scene, cue)
            else:
                table_layout.draw(canvas, scene, self._vote, cue)
        else:
            y = self._draw_wait(canvas, table_status.JOINING)
            hints_at = self._opened_at + guide.HINTS_AFTER_S
            canvas.frame.redraw_at(hints_at)
            hints = self._services.hints() if canvas.frame.now >= hints_at else ()
            for text in (self._notice, *hints):
                y = reading.column(canvas).paragraph(y, text, "loud", centred=True)

    def _draw_wait(self, canvas: Canvas, text: str) -> int:
        widgets.header(canvas)
        widgets.footer(canvas, Button("Ctrl-C", "stop", "c-c"))
        return canvas.paragraph(canvas.height // 3, text, "strong", centred=True) + 1

    def _draw_reading(self, canvas: Canvas, key: str, scroll: reading.Scroll) -> None:
        room, view = reading.column(canvas).width, self._view
        if key == "l" and self._playing:
            scroll.draw(canvas, reading.log_lines(room, self._playing.scene.notes(math.inf)))
        else:
            rules = view.lobby.rules if view.lobby else view.game.game.rules if view.game else None
            scroll.draw(canvas, reading.help_lines(room, rules))


def _stage(view: TableView) -> object:
    return view.game and (view.game.number, view.game.result is None)
