"""One stay at a table: brings its updates and my keys to the session, and draws the state."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from p2pdoubt.api import clock
from p2pdoubt.api.events import Refused, Said, Update
from p2pdoubt.api.ports import Opener, Problem, Services
from p2pdoubt.api.views import Replay
from p2pdoubt.session import intents as do
from p2pdoubt.session.state import Closing, Scene, State
from p2pdoubt.session.words import guide, table_status
from p2pdoubt.terminal.screen.chat import TALK, ChatLine
from p2pdoubt.terminal.screen.game.hand_keys import RANK_KEYS
from p2pdoubt.terminal.screen.game.local import SCREEN
from p2pdoubt.terminal.screen.pages import reading
from p2pdoubt.terminal.screen.pages.after_game.podium import PodiumPage
from p2pdoubt.terminal.screen.pages.table.parts import TableParts
from p2pdoubt.terminal.screen.pages.table.questions import TypedAnswer
from p2pdoubt.terminal.screen.toolkit import shortcuts, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.navigator import Navigator, Page
from p2pdoubt.terminal.screen.toolkit.stray_keys import Press, StrayKeys
from p2pdoubt.terminal.screen.toolkit.widgets import Button
from p2pdoubt.terminal.table_session import SEAT_KEPT, TableSession

_LONGEST_BURST = 12
_LOOKS_LIKE_WORDS = "That looked like typing, so it did nothing. Press / to talk"


class TablePage(Page):
    """The page that shows from opening a table until it has closed.

    A key that is not text goes through `StrayKeys`, which drops stray typing, and then to
    `TableParts`, which turns it into an intent for the session.
    """

    def __init__(
        self,
        navigator: Navigator,
        services: Services,
        opener: Opener,
        closed: Callable[[str | None], None],
        *,
        notice: str = "",
        unattended: bool = False,
    ) -> None:
        """Prepares to open the table. When it has closed, `closed` is given the problem, if any."""
        self._navigator = navigator
        self._services = services
        self._closed = closed
        self._notice = notice
        self._unattended = unattended
        self._opened_at = clock.now()
        self._table: TableSession | None = None
        self._rings = 0
        self._previous_key = ""
        self._stray = StrayKeys()
        self._chat = ChatLine()
        self._typed_answer = TypedAnswer()
        self._parts = TableParts(navigator, services, self._replay_loader, notice)
        # The table opens after the first picture, so that the notice about the firewall is up
        # before the system's own prompt.
        navigator.after_drawing.append(lambda: self._open(opener))

    def _open(self, opener: Opener) -> None:
        def hear(update: Update) -> None:
            self._navigator.post(lambda: self._follow(update))

        front_end = replace(SCREEN, unattended=self._unattended)
        self._table = TableSession(opener, hear, self._services, front_end)
        self._navigator.end_table = self._table.end

    @property
    def _state(self) -> State:
        return self._table.session.state(clock.now()) if self._table else State()

    def _follow(self, update: Update) -> None:
        event = update.event
        if isinstance(event, Refused) or (isinstance(event, Said) and event.mine):
            self._chat.settle(heard=isinstance(event, Said))
        if self._table:
            self._table.session.follow(update, clock.now())
        self._close_if_due()

    def _replay_loader(self) -> Callable[[], Replay]:
        if self._table is None:
            raise Problem(guide.NO_RECORD)
        return self._table.session.replay_loader(self._services)

    def _act(self, intent: do.Intent, now: float, moment: int | None = None) -> None:
        if self._table:
            self._table.session.act(intent, now, moment)
        self._close_if_due()

    def _explain(self, text: str) -> None:
        if self._table:
            self._table.session.explain(text, clock.now())

    def _close_if_due(self) -> None:
        state = self._state
        navigator = self._navigator
        if self._table and state.closing and navigator.page is self:
            parting = list(state.podium.summary) if state.podium else []
            if self._table.keeps_a_seat(state):
                parting.append(SEAT_KEPT)
            navigator.parting = tuple(parting)
            self._close(state, state.closing)

    def _close(self, state: State, closing: Closing) -> None:
        navigator = self._navigator
        done = partial(self._closed, closing.problem)
        if state.podium and not self._unattended:
            navigator.show(PodiumPage(state.podium, state.game, done))
        else:
            done()

    def title(self) -> str:
        return self._state.attention.title

    def press(self, key: str) -> None:
        state = self._state
        now = clock.now()
        if self._table is None or state.scene is Scene.LEAVING:
            if key == "c-c":
                self._navigator.finish()
        elif state.question and state.question.takes_text:
            self._act(self._typed_answer.press(key, state.question), now)
        elif self._chat.takes(key, now):
            self._act(self._chat.press(key, now), now)
        elif state.scene is Scene.JOINING and not state.question:
            self._act(do.Leave() if key in ("c-c", "escape") else do.Touch(), now)
        else:
            self._press_shortcut(key, state, now)

    def _press_shortcut(self, key: str, state: State, now: float) -> None:
        """Obeys a key, unless it must wait a moment or looks like part of a word."""
        asked = state.question.number if state.question else 0
        presses = list(self._stray.sift(Press(shortcuts.shortcut(key), now, state.moment, asked)))
        for press in presses:
            self._obey(press)
        if not presses and self._stray.is_in_a_word(now):
            self._act(do.Touch(), now)
            ending = ", or D to doubt." if state.may(do.Doubt) else "."
            self._explain(_LOOKS_LIKE_WORDS + ending)

    def click(self, key: str) -> None:
        self._chat.is_open = False
        state = self._state
        asks_for_text = state.question is not None and state.question.takes_text
        if asks_for_text or state.scene in (Scene.JOINING, Scene.LEAVING):
            self.press(key)
        else:
            self._obey(Press(key, clock.now(), state.moment))

    def _obey(self, press: Press) -> None:
        key = press.key
        # The 1 of a typed "10" has already picked a ten, so the 0 must not pick another.
        ends_a_ten = self._previous_key == "1" and key == "0" and self._state.felt is not None
        self._previous_key = key
        intent = None
        refusal = ""
        try:
            if shortcuts.is_foreign(key):
                raise Problem(shortcuts.SWITCH_LAYOUT)
            if key == TALK.cap:
                self._chat.is_open = True
            elif not ends_a_ten:
                intent = self._parts.press(key, self._state)
                if intent is None and len(key) == 1 and key.isalpha():
                    self._stray.begin_word(press.at)
        except Problem as problem:
            refusal = str(problem)
        if isinstance(intent, do.Answer):
            intent = replace(intent, question=press.question)
        self._act(intent or do.Touch(), press.at, press.moment)
        if refusal:
            self._explain(refusal)

    def paste(self, text: str) -> None:
        """Takes pasted text. Windows reports fast typing as a paste, so a few rank keys do pick."""
        state = self._state
        burst = text.strip().lower()
        if self._chat.is_open:
            self._chat.paste(text)
        elif state.felt and not (self._parts.is_covered or state.question):
            if len(burst) <= _LONGEST_BURST and all(key in RANK_KEYS for key in burst):
                for key in burst:
                    self._obey(Press(key, clock.now(), state.moment))
            self._explain("Pasted text plays nothing and doubts nothing.")

    def draw(self, canvas: Canvas) -> None:
        frame = canvas.frame
        state = self._state
        if frame.now >= self._stray.due_at:
            self._navigator.after_drawing.append(self._obey_held_key)
        frame.redraw_at(min(state.stale_at, self._stray.due_at))
        if state.attention.rings != self._rings:
            self._rings = state.attention.rings
            self._navigator.wants_bell = True
        self._parts.local.typing = self._chat.is_open
        if state.scene in (Scene.LEAVING, Scene.CLOSED):
            _draw_wait(canvas, "Leaving the table…")
        elif state.scene is Scene.JOINING and not state.question:
            self._draw_joining(canvas)
        else:
            self._parts.draw(canvas, state)
        if state.question and state.question.takes_text:
            self._typed_answer.draw(canvas, state.question, state.notice.text)
        elif self._chat.is_open:
            self._chat.draw(canvas.rows(canvas.height - 1))

    def _obey_held_key(self) -> None:
        for press in self._stray.due(clock.now()):
            self._obey(press)

    def _draw_joining(self, canvas: Canvas) -> None:
        y = _draw_wait(canvas, table_status.JOINING)
        hints_at = self._opened_at + guide.HINTS_AFTER_S
        canvas.frame.redraw_at(hints_at)
        hints = self._services.hints() if canvas.frame.now >= hints_at else ()
        for text in (self._notice, *hints):
            y = reading.column(canvas).paragraph(y, text, "loud", centred=True)


def _draw_wait(canvas: Canvas, text: str) -> int:
    """Draws a page that only says what is being waited for. Returns the first free row."""
    widgets.header(canvas)
    widgets.footer(canvas, Button("Ctrl-C", "stop", "c-c"))
    return canvas.paragraph(canvas.height // 3, text, "strong", centred=True) + 1
