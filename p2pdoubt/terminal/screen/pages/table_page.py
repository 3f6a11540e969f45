"""One stay at a table: opens it, hears its updates, and says what happens when it closes."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from p2pdoubt.api.commands import Command, Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Opener, Services
from p2pdoubt.api.views import TableView
from p2pdoubt.session.words import guide, table_status
from p2pdoubt.terminal.open_table import OpenTable
from p2pdoubt.terminal.screen.chat import Chat
from p2pdoubt.terminal.screen.game.suspense import Suspense
from p2pdoubt.terminal.screen.pages import reading
from p2pdoubt.terminal.screen.pages.after_game import AfterGame
from p2pdoubt.terminal.screen.pages.stay import Stay
from p2pdoubt.terminal.screen.pages.table import questions
from p2pdoubt.terminal.screen.pages.table.attention import need
from p2pdoubt.terminal.screen.pages.table.parts import TableParts
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.navigator import Cue, Navigator, Page
from p2pdoubt.terminal.screen.toolkit.widgets import Button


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
        """`closed` is given the problem, if any. With `quiet`, nobody is at the keys."""
        self._navigator = navigator
        self._services = services
        self._closed = closed
        self._notice = notice
        self._quiet = quiet
        self._opened_at = time.monotonic()
        self._open_table: OpenTable | None = None
        self._view = TableView()
        self._rung_for: object = None
        self._closed_because = ""  # the table has closed, but its results stay up
        self._cue = Cue()
        chat = Chat(self._send)
        stay = Stay(navigator, services, self._send, self._cue, chat.bubbles)
        self._after_game = AfterGame(stay)
        self._parts = TableParts(stay, chat, self._after_game, notice)
        self._suspense = Suspense(self._follow, self._parts.turn_over)
        # After the first picture, so that a notice is up before the system's own prompt.
        navigator.after_drawing.append(lambda: self._open(opener))

    def _open(self, opener: Opener) -> None:
        def hear(update: Update) -> None:
            self._navigator.post(lambda: self._suspense.hear(update, time.monotonic()))

        self._open_table = self._navigator.hold(OpenTable(opener, hear))

    def _send(self, command: Command) -> None:
        if self._closed_because and isinstance(command, Leave):
            self._close(None)
        elif self._open_table and not self._closed_because:
            self._open_table.send(command)

    def _follow(self, update: Update) -> None:
        if isinstance(update.event, Closed):
            self._follow_close(update.event)
            return
        self._view = update.view
        self._parts.follow(update)
        bell = need(update.view).bell
        silent = update.past or self._quiet or not self._services.preferences.bell
        if bell not in (None, self._rung_for) and not silent:
            self._navigator.ring()
        self._rung_for = bell

    def _follow_close(self, closed: Closed) -> None:
        problem = closed.problem
        if problem and closed.next_game_at and not self._quiet:
            join = partial(self._join_next_game, closed.next_game_at)
            offer = questions.next_game(problem, join, lambda: self._close(problem))
            self._navigator.show(questions.QuestionPage(offer))
        elif problem and table_status.is_safely_over(self._view):
            # Results are not snatched away when everyone else leaves.
            self._follow(Update(replace(self._view, lobby=None, onlookers=())))
            self._closed_because = problem
        else:
            self._close(problem)

    def _join_next_game(self, address: str) -> None:
        opener = partial(self._services.watch, address, join_next=True)
        self._navigator.show(TablePage(self._navigator, self._services, opener, self._closed))

    def _close(self, problem: str | None) -> None:
        done = partial(self._closed, problem)
        if not self._quiet and (farewell := self._after_game.farewell(done)):
            self._navigator.show(farewell)
        else:
            done()

    @property
    def _is_leaving(self) -> bool:
        return self._open_table is not None and self._open_table.leaving

    @property
    def _has_arrived(self) -> bool:
        return bool(self._view.lobby or self._view.game)

    def title(self) -> str:
        return need(self._view).title

    def press(self, key: str) -> None:
        self._suspense.catch_up(time.monotonic())
        if self._open_table is None or self._is_leaving:
            if key == "c-c":
                self._navigator.finish()
        elif self._has_arrived:
            self._parts.press(key)
        elif key in ("c-c", "escape"):
            # While a seat is being resumed there is no view yet, and it must not be given up.
            self._send(Leave(keep_seat=True))

    def click(self, key: str) -> None:
        self._parts.stop_typing()
        self.press(key)

    def paste(self, text: str) -> None:
        self._parts.paste(text)

    def draw(self, canvas: Canvas) -> None:
        self._suspense.catch_up(canvas.frame.now)
        canvas.frame.redraw_at(self._suspense.ends_at)
        if self._is_leaving:
            _draw_wait(canvas, "Leaving the table…")
        elif self._has_arrived:
            self._parts.draw(canvas, self._cue.read(canvas) or self._closed_because)
        else:
            self._draw_joining(canvas)

    def _draw_joining(self, canvas: Canvas) -> None:
        y = _draw_wait(canvas, table_status.JOINING)
        hints_at = self._opened_at + guide.HINTS_AFTER_S
        canvas.frame.redraw_at(hints_at)
        hints = self._services.hints() if canvas.frame.now >= hints_at else ()
        for text in (self._notice, *hints):
            y = reading.column(canvas).paragraph(y, text, "loud", centred=True)


def _draw_wait(canvas: Canvas, text: str) -> int:
    """Returns the first free row."""
    widgets.header(canvas)
    widgets.footer(canvas, Button("Ctrl-C", "stop", "c-c"))
    return canvas.paragraph(canvas.height // 3, text, "strong", centred=True) + 1
