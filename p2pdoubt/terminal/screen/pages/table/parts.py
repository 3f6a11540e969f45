"""Which part of a table shows (the lobby, a game or its results), and what each key means.

A key goes to the first of these that wants it: the answer to a play, the open question, whatever
covers the table, the keys of every page, and last the part itself.
"""

from collections.abc import Callable

from p2pdoubt.api.ports import Problem, Services
from p2pdoubt.api.views import Replay
from p2pdoubt.session import intents as do
from p2pdoubt.session.home import remember
from p2pdoubt.session.state import Scene, State
from p2pdoubt.terminal.screen.chat import one_key_talk
from p2pdoubt.terminal.screen.game import hand_keys, table_layout
from p2pdoubt.terminal.screen.game.local import LocalState
from p2pdoubt.terminal.screen.pages import reading
from p2pdoubt.terminal.screen.pages.after_game import layout, podium
from p2pdoubt.terminal.screen.pages.lobby.panel import LobbyPanel
from p2pdoubt.terminal.screen.pages.replay_page import ReplayPage
from p2pdoubt.terminal.screen.pages.table import overlays, questions
from p2pdoubt.terminal.screen.pages.table.overlays import COLOURS, MenuBox
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.navigator import Navigator

_BETWEEN_GAMES: dict[str, do.Intent] = {
    "r": do.Rematch(),
    "q": do.InvitePhones(),
    "s": do.SitOut(),
    "p": do.ShowPodium(),
}
_AT_THE_RESULTS: dict[str, do.Intent] = {"o": do.OpenCards(), "escape": do.Leave()}


class TableParts:
    """Keeps which part shows and what covers it: the help, the log, the menu or a replay."""

    def __init__(
        self,
        navigator: Navigator,
        services: Services,
        replay_loader: Callable[[], Callable[[], Replay]],
        notice: str,
    ) -> None:
        self.local = LocalState()
        self._navigator = navigator
        self._services = services
        self._replay_loader = replay_loader
        self._lobby = LobbyPanel(notice)
        self._shows_figures = False
        self._scene = Scene.JOINING
        self._lobby_over_results = False
        self._cover: reading.Reading | MenuBox | ReplayPage | None = None

    @property
    def is_covered(self) -> bool:
        return self._cover is not None

    def _follow(self, state: State) -> None:
        """Puts away whatever covered the table, when a game begins or ends."""
        if state.scene is not self._scene:
            is_reading = isinstance(self._cover, reading.Reading)
            if not (is_reading and state.scene is Scene.RESULTS):
                self._cover = None
            self._lobby.close()
            self._scene = state.scene
            self._lobby_over_results = False
            self._shows_figures = False
            self.local.cursor = None

    def _shows_lobby(self, state: State) -> bool:
        return bool(state.lobby and (self._lobby_over_results or state.scene is Scene.LOBBY))

    def press(self, key: str, state: State) -> do.Intent | None:
        """Gives the key's intent, or None if it means nothing. A refused key raises Problem."""
        self._follow(state)
        urgent = hand_keys.intent_at_any_time(key, state) if state.felt else None
        answer = questions.answer_for(key, state.question, state) if state.question else None
        if key in ("d", "c-d", " ") and urgent:
            return urgent
        if intent := answer or urgent:
            return intent
        if state.podium and key == "r" and state.may(do.Rematch):
            return do.Rematch()
        if (state.podium or state.invite) and key != "c-c":
            return do.Dismiss() if key in ("escape", "enter", " ", "q") else do.Touch()
        if isinstance(self._cover, MenuBox | ReplayPage):
            return self._press_on_cover(self._cover, key, state)
        if intent := self._press_on_any_page(key, state):
            return intent
        if state.felt:
            return self._press_in_game(key, state)
        if key in _BETWEEN_GAMES:
            return _BETWEEN_GAMES[key]
        if self._shows_lobby(state):
            return self._press_in_lobby(key, state)
        return self._press_at_results(key, state)

    def _press_on_cover(self, cover: MenuBox | ReplayPage, key: str, state: State) -> do.Intent:
        if isinstance(cover, ReplayPage):
            cover.press(key)
        elif key in ("escape", "c-c", "m"):
            self._cover = None
        elif intent := cover.press(key, state):
            if intent.row != COLOURS:
                return intent
            self._switch_colours()
        return do.Touch()

    def _press_on_any_page(self, key: str, state: State) -> do.Intent | None:
        cover = self._cover if isinstance(self._cover, reading.Reading) else None
        if key == "c-c":
            return do.Leave()
        if key == "m":
            self._cover = MenuBox()
        elif key in ("?", "l"):
            is_open = cover is not None and cover.key == key
            self._cover = None if is_open else reading.Reading(key)
        elif key == "c" and not state.felt:
            self._switch_colours()
        elif talk := one_key_talk(key, state):
            return talk
        elif cover:
            stays_open = cover.press(key)
            if not stays_open:
                self._cover = None
        else:
            return None
        return do.Touch()

    def _switch_colours(self) -> None:
        if problem := remember(self._services, theme=self._navigator.switch_theme()):
            raise Problem(problem)

    def _press_in_game(self, key: str, state: State) -> do.Intent | None:
        if key == "i":
            self.local.keeping_track = not self.local.keeping_track
            return do.Touch()
        if key in ("b", "c"):
            raise Problem("D doubts. The colours are in the menu, under M.")
        if key == "r" and state.action(do.Rematch):
            return do.Rematch()
        return hand_keys.intent_of(key, state, self.local)

    def _press_in_lobby(self, key: str, state: State) -> do.Intent | None:
        if key == "escape" and not self._lobby.is_editing:
            was_over_results = self._lobby_over_results
            self._lobby_over_results = False
            return do.Touch() if was_over_results else do.Leave()
        return self._lobby.press(key, state.lobby) if state.lobby else None

    def _press_at_results(self, key: str, state: State) -> do.Intent | None:
        story = state.results.story if state.results else ()
        plays = {str(number): told.play for number, told in enumerate(story, 1)}
        if key in _AT_THE_RESULTS:
            return _AT_THE_RESULTS[key]
        if key == "enter" and state.main_action and state.main_action.intent == do.Leave():
            return do.Leave()
        if key == " ":
            return do.SkipShow() if state.action(do.SkipShow) else do.Reel()
        if key == "tab":
            self._lobby_over_results = state.lobby is not None
        elif key == "i":
            self._shows_figures = not self._shows_figures
        elif key == "v" or key in plays:
            load = self._replay_loader()
            page = ReplayPage(self._navigator, self._uncover, plays.get(key))
            self._cover = page
            page.load(load)
        else:
            return None
        return do.Touch()

    def _uncover(self) -> None:
        self._cover = None

    def draw(self, canvas: Canvas, state: State) -> None:
        self._follow(state)
        cover = self._cover
        local = self.local
        theme = self._navigator.theme
        question = state.question if state.question and not state.question.takes_text else None
        body = canvas.rows(1, canvas.height - 2)
        hides_the_part = bool(
            state.podium or state.invite or isinstance(cover, reading.Reading | ReplayPage)
        )
        if not hides_the_part:
            self._draw_part(canvas, state)
        if hides_the_part or cover or (question and question.covers):
            body = table_layout.reminder(body, state, local)
        if state.podium:
            podium.draw_at_the_table(canvas, body, state.podium, state)
        elif state.invite:
            seats = state.lobby.seats if state.lobby else state.seats
            overlays.draw_invite(canvas, state.invite, [seat.name for seat in seats], theme)
        elif isinstance(cover, reading.Reading):
            cover.draw(canvas, body, state, keeping_track=local.keeping_track)
        elif isinstance(cover, ReplayPage):
            cover.draw(canvas)
        elif cover:
            cover.draw(body, state, theme)
        if question:
            questions.draw(body, question)
        overlays.draw_banners(canvas, state, with_news=self._needs_news(state))

    def _needs_news(self, state: State) -> bool:
        """Says whether the latest talk or change of rules needs a banner to be seen."""
        if state.felt or state.invite or self._lobby.is_editing:
            return False
        if isinstance(self._cover, reading.Reading):
            return not self._cover.is_log
        return state.results is not None

    def _draw_part(self, canvas: Canvas, state: State) -> None:
        if state.lobby and self._shows_lobby(state):
            self._lobby.draw(canvas, state, state.lobby)
        elif state.felt:
            table_layout.draw(canvas, state, state.felt, self.local)
        elif state.results:
            layout.draw(canvas, state, state.results, with_figures=self._shows_figures)
