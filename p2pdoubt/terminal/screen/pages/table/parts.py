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
from p2pdoubt.terminal.screen.pages.table import banner, invite, questions
from p2pdoubt.terminal.screen.pages.table.menu import COLOURS, MenuBox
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
        """A game that begins or ends puts away what covered the table."""
        if state.scene is not self._scene:
            if not (state.scene is Scene.RESULTS and isinstance(self._cover, reading.Reading)):
                self._cover = None
            self._lobby.close()
            self._scene = state.scene
            self._lobby_over_results = False
            self._shows_figures = False
            self.local.cursor = None

    def _shows_lobby(self, state: State) -> bool:
        return bool(state.lobby and (self._lobby_over_results or state.scene is Scene.LOBBY))

    def press(self, key: str, state: State) -> do.Intent | None:
        """Raises Problem. A key that means nothing gives None."""
        self._follow(state)
        urgent = hand_keys.urgent(key, state) if state.felt else None
        answer = state.question and questions.answer_for(key, state.question, state)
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
        elif (intent := cover.press(key, state)) and intent.row == COLOURS:
            self._switch_colours()
        elif intent:
            return intent
        return do.Touch()

    def _press_on_any_page(self, key: str, state: State) -> do.Intent | None:
        cover = self._cover if isinstance(self._cover, reading.Reading) else None
        if key == "c-c":
            return do.Leave()
        if key == "m":
            self._cover = MenuBox()
        elif key in ("?", "l"):
            self._cover = None if cover and cover.key == key else reading.Reading(key)
        elif key == "c" and not state.felt:
            self._switch_colours()
        elif talk := one_key_talk(key, state):
            return talk
        elif cover:
            self._cover = cover if cover.press(key) else None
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
            self._cover = page = ReplayPage(self._navigator, self._uncover, plays.get(key))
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
        is_page = state.podium or state.invite or isinstance(cover, reading.Reading | ReplayPage)
        if not is_page:
            self._draw_part(canvas, state)
        if is_page or cover or (question and question.covers):
            body = table_layout.reminder(body, state, local)
        if state.podium:
            podium.draw_at_the_table(canvas, body, state.podium, state)
        elif state.invite:
            names = [seat.name for seat in (state.lobby.seats if state.lobby else state.seats)]
            invite.draw(canvas, state.invite, names, theme)
        elif isinstance(cover, reading.Reading):
            cover.draw(canvas, body, state, keeping_track=local.keeping_track)
        elif isinstance(cover, ReplayPage):
            cover.draw(canvas)
        elif cover:
            cover.draw(body, state, theme)
        if question:
            questions.draw(body, question)
        shows_log = cover.is_log if isinstance(cover, reading.Reading) else not state.results
        knows_already = shows_log or self._lobby.is_editing
        banner.draw(canvas, state, with_news=not (knows_already or state.felt or state.invite))

    def _draw_part(self, canvas: Canvas, state: State) -> None:
        if state.lobby and self._shows_lobby(state):
            self._lobby.draw(canvas, state, state.lobby)
        elif state.felt:
            table_layout.draw(canvas, state, state.felt, self.local)
        elif state.results:
            layout.draw(canvas, state, state.results, with_figures=self._shows_figures)
