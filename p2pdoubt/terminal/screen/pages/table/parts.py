"""Which part of a table shows (the lobby, a game or its results), and who gets each key.

A key goes to the first of these that wants it: the line being typed, the answer to a play, a
dialog, the keys of every page, the help or the log, and last the part itself.
"""

import time
from dataclasses import replace

from p2pdoubt.api.commands import Admit, Leave
from p2pdoubt.api.events import Refused, Update
from p2pdoubt.api.ports import Problem
from p2pdoubt.api.views import GameView, TableView, Vote
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.events import Doubted
from p2pdoubt.rules.house import BadRules
from p2pdoubt.session.context import remember
from p2pdoubt.terminal.screen.chat import Chat
from p2pdoubt.terminal.screen.game import table_layout
from p2pdoubt.terminal.screen.game.scene import Scene
from p2pdoubt.terminal.screen.pages import reading
from p2pdoubt.terminal.screen.pages.after_game import AfterGame
from p2pdoubt.terminal.screen.pages.lobby.panel import LobbyPanel
from p2pdoubt.terminal.screen.pages.stay import Stay
from p2pdoubt.terminal.screen.pages.table import questions
from p2pdoubt.terminal.screen.pages.table.banner import Banner
from p2pdoubt.terminal.screen.pages.table.game_panel import GamePanel
from p2pdoubt.terminal.screen.pages.table.menu import Menu
from p2pdoubt.terminal.screen.pages.table.questions import Question
from p2pdoubt.terminal.screen.toolkit import keys
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas

_REFUSALS = (IllegalMove, BadRules, Problem)


class TableParts:
    def __init__(self, stay: Stay, chat: Chat, after_game: AfterGame, notice: str) -> None:
        self._stay = stay
        self._chat = chat
        self._after_game = after_game
        self._view = TableView()
        self._lobby = LobbyPanel(stay, notice)
        self._game: GamePanel | None = None
        self._lobby_over_results = False
        self._banner = Banner()
        self._menu = Menu(stay, chat)
        self._reading: reading.Reading | None = None
        self._dialog: Question | Menu | None = None

    @property
    def _playing(self) -> GamePanel | None:
        return self._game if self._game and not self._game.scene.view.result else None

    @property
    def _shows_lobby(self) -> bool:
        return self._view.lobby is not None and (self._lobby_over_results or not self._game)

    @property
    def _vote(self) -> Vote | None:
        """Hidden while a dialog takes the keys."""
        return self._game.vote if self._game and not self._dialog else None

    def follow(self, update: Update) -> None:
        if not self._chat.talk.hears(update.event):
            update = replace(update, event=None)
        game, now = update.view.game, time.monotonic()
        self._follow_stage(self._view.game, game)
        self._view = update.view
        self._chat.follow(update, now)
        for part in (self._banner, self._lobby, self._menu, self._after_game):
            part.follow(update)
        if self._game and game:
            self._game.follow(game, update, now)
        if isinstance(update.event, Refused):
            self._stay.cue.say(update.event.message)

    def _follow_stage(self, before: GameView | None, game: GameView | None) -> None:
        """A game that begins or ends puts away what covered the table."""
        if _stage(game) == _stage(before):
            return
        self._dialog, self._lobby_over_results = None, False
        just_ended = before and game and game.result and game.number == before.number
        if not just_ended:
            self._game = GamePanel(game, self._stay, self._chat) if game else None
            self._reading = None

    def turn_over(self, doubted: Doubted, now: float) -> None:
        if self._game:
            self._game.scene.turn_over(doubted, now)

    def press(self, key: str) -> None:
        self._stay.cue.clear()
        try:
            if key == "c-d" or not self._chat.type(key, time.monotonic()):
                self._press(keys.shortcut(key))
        except _REFUSALS as refusal:
            self._stay.cue.say(str(refusal))

    def stop_typing(self) -> None:
        self._chat.stop_typing()

    def paste(self, text: str) -> None:
        if self._chat.typing:
            self._chat.paste(text)
        elif self._playing and not (self._reading or self._dialog):
            self._playing.paste(text)

    def _press(self, key: str) -> None:
        playing = self._playing
        if playing and playing.answer_play(key):
            return
        if dialog := self._dialog:
            if dialog.closes_on(key):
                self._dialog = None
            dialog.press(key)
        elif self._press_on_any_page(key) or (playing and playing.answer_table(key)):
            return
        elif self._reading and key != "c-c":
            self._reading = self._reading if self._reading.press(key) else None
        elif playing:
            self._dialog = playing.press(key)
        elif self._shows_lobby:
            self._press_in_lobby(key)
        elif self._game:
            self._press_at_results(self._game.scene, key)

    def _press_on_any_page(self, key: str) -> bool:
        stay, lobby = self._stay, self._view.lobby
        if keys.is_foreign(key):
            stay.cue.say(keys.SWITCH_LAYOUT)
        elif key == "c":
            stay.cue.say(remember(stay.services, theme=stay.navigator.switch_theme()))
        elif key == "m":
            self._dialog = self._menu
        elif key in ("?", "l"):
            again = self._reading and self._reading.key == key
            self._reading = None if again else reading.Reading(key)
        elif key in ("y", "n") and lobby and lobby.knocks:
            stay.send(Admit(lobby.knocks[0].ticket, key == "y"))
        else:
            return self._chat.press(key)
        return True

    def _press_in_lobby(self, key: str) -> None:
        if self._lobby.press(key) or key not in ("escape", "c-c"):
            return
        if self._game and key == "escape":
            self._lobby_over_results = False
        elif self._view.lobby and not self._game and self._lobby.has_guests:
            self._dialog = questions.leave_lobby(self._stay.send)
        else:
            self._stay.send(Leave())

    def _press_at_results(self, scene: Scene, key: str) -> None:
        if time.monotonic() < scene.results_at and key != "c-c":
            scene.end_last_look()  # the key was meant for the game that has just ended
        elif self._after_game.press(key, scene):
            return
        elif key in ("escape", "c-c"):
            self._stay.send(Leave())
        elif key == "tab":
            self._lobby_over_results = self._view.lobby is not None

    def draw(self, canvas: Canvas, cue: str) -> None:
        body = canvas.rows(1, canvas.height - 2)
        if not self._reading:
            self._draw_part(canvas, cue)
        if self._playing and (self._reading or self._dialog):
            body = table_layout.reminder(body, self._playing.scene, self._vote, cue)
        if self._reading:
            scene = self._game.scene if self._game else None
            self._reading.draw(canvas, body, self._view, scene, self._lobby.log)
        if self._dialog:
            self._dialog.draw(body)
        shows_log = self._reading.is_log if self._reading else self._shows_lobby
        self._banner.draw(canvas, with_news=not (shows_log or self._playing))
        if self._chat.typing:
            self._chat.draw(canvas.rows(canvas.height - 1))

    def _draw_part(self, canvas: Canvas, cue: str) -> None:
        if self._shows_lobby:
            self._lobby.draw(canvas, cue, over_results=self._game is not None)
        elif self._game:
            scene = self._game.scene
            canvas.frame.redraw_at(scene.results_at)
            if scene.view.result and canvas.frame.now >= scene.results_at:
                self._after_game.draw(canvas, scene, cue)
            else:
                table_layout.draw(canvas, scene, self._vote, cue)


def _stage(game: GameView | None) -> tuple[int, bool] | None:
    return (game.number, game.result is None) if game else None
