"""One session, and the pages that show it.

A table's updates go into the session, and the state that comes out is pushed to each page. A tap
goes the other way, as an intent. `SharedSession` does that much, which is all that a big screen
needs. `PageSeat` adds what a person's seat needs, and `PhoneSeat` what a guest's needs.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from p2pdoubt.api import clock
from p2pdoubt.api.commands import Command, Leave
from p2pdoubt.api.events import Update
from p2pdoubt.api.ports import Opener, PhoneInvite, Profile
from p2pdoubt.rules.cards import Card, card_name
from p2pdoubt.rules.game import Phase
from p2pdoubt.session import intents as do
from p2pdoubt.session.context import FrontEnd
from p2pdoubt.session.session import Session
from p2pdoubt.session.state import State
from p2pdoubt.web.feed import Snapshot
from p2pdoubt.web.messages import Refusal, Tap
from p2pdoubt.web.profiles import GuestProfile
from p2pdoubt.web.seat_words import SeatWords

# A push waits this long, so that the events of the node's next step join it in one state.
_GATHER_S = 0.008
# A tap, or a view with no event, is often the first of several steps that end in an event. Its push
# waits for that, since drawing each step would keep the node from the next.
_AWAIT_AN_EVENT_S = 0.05
# It waits longest in a deal, whose many steps only move a bar while the laptop is at its busiest.
_GATHER_IN_A_DEAL_S = 0.15
# A page that reconnects within this time was only reloading, and never counts as asleep.
_RELOAD_S = 2.0
# A page says that it is there every 3 s, so one that is silent for this long is asleep.
_SILENCE_S = 8.0
_MOST_OLD_TABS = 32
# U+FE0E after a sign asks for plain text, where a phone would draw an emoji.
_SUIT_SIGNS = str.maketrans({"S": "♠\ufe0e", "H": "♥\ufe0e", "D": "♦\ufe0e", "C": "♣\ufe0e"})


class Stream(Protocol):
    """The open connection down which one page is sent its states."""

    def show(self, snapshot: Snapshot) -> None:
        """Sends a state without waiting. A page that reads slowly skips to the latest state."""

    def end(self, reason: str, text: str = "") -> None: ...


def _card_text(card: Card) -> str:
    name = card_name(card)
    return "Joker" if name.startswith("W") else name.translate(_SUIT_SIGNS)


def _delay_of_the_push(update: Update) -> float:
    game = update.view.game
    if game is not None and game.game.phase is Phase.DEAL:
        return _GATHER_IN_A_DEAL_S
    return _GATHER_S if update.event else _AWAIT_AN_EVENT_S


MY_OWN_SEAT = FrontEnd(_card_text, is_a_page=True)
A_PHONE = replace(MY_OWN_SEAT, may_stop=False)
A_BIG_SCREEN = replace(A_PHONE, is_a_big_screen=True, unattended=True)


class SharedSession:
    """A session that any number of pages show at once, as big screens do."""

    def __init__(
        self, opener: Opener, profile: Profile, changed: Callable[[], None], front_end: FrontEnd
    ) -> None:
        self.profile = profile
        self.streams: list[Stream] = []  # oldest first
        # `taps` and `invite` are sent with each state.
        self.taps = 0  # the number of the latest tap that was taken
        self.invite: PhoneInvite | None = None  # for a big screen, which always shows it
        self._loop = asyncio.get_running_loop()
        self._changed = changed
        self._front_end = front_end
        self._timer: asyncio.TimerHandle | None = None
        self._is_closed = False
        self.open(opener)

    def open(self, opener: Opener) -> None:
        """Opens a table with a new session, which the same pages go on to show."""
        session = Session(self.send, self.profile, self._front_end)
        self._session = session

        def follow(update: Update) -> None:
            session.follow(update, clock.now())
            self.refresh(_delay_of_the_push(update))

        def hear(update: Update) -> None:
            self._loop.call_soon_threadsafe(follow, update)

        self.latest = State()
        self.table = opener(hear)
        self.refresh()

    @property
    def state(self) -> State:
        return self._session.state(clock.now())

    @property
    def names(self) -> list[str]:
        """The names of the people who have seats, leaving out the bots."""
        view = self._session.view
        table = view.lobby or view.game
        if table is None:
            return []
        return [player.name for player in table.players if not player.level]

    @property
    def is_at_the_table(self) -> bool:
        return not self._session.has_left_the_table

    @property
    def seat_words(self) -> str:
        return ""

    def send(self, command: Command) -> None:
        self.table.send(command)

    def act(self, intent: do.Intent, moment: int | None = None) -> None:
        self._session.act(intent, clock.now(), moment)
        self.refresh(_AWAIT_AN_EVENT_S)

    def attach(self, stream: Stream) -> None:
        self.streams.append(stream)
        self.refresh(0)

    def detach(self, stream: Stream) -> None:
        self.streams.remove(stream)

    def refresh(self, after_s: float = _GATHER_S) -> None:
        """Has the state pushed to the pages after that delay, unless a push is due sooner."""
        if self._is_closed:
            return
        due_at = self._loop.time() + after_s
        if self._timer is None or due_at < self._timer.when():
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_at(due_at, self._push)

    def look_again(self) -> None:
        """Redraws the pages, for a change that no update from the table tells of."""
        self._session.look_again()
        self.refresh()

    def show_the_end(self) -> None:
        """Shows the last state before the program stops, with nothing held back for suspense."""
        self._show(self._session.state(clock.now() + _SILENCE_S))
        self.close()

    def close(self) -> None:
        self._is_closed = True
        for stream in list(self.streams):
            stream.end("stopped")

    def _push(self) -> None:
        self._timer = None
        state = self.state
        self.latest = state
        self._show(state)
        self.refresh(min(state.stale_at - clock.now(), _SILENCE_S))
        self._changed()

    def _show(self, state: State) -> None:
        if self.streams:
            state = replace(state, invite=self.invite or state.invite)
            snapshot = Snapshot.of(state, self.taps, self.seat_words)
            for stream in self.streams:
                stream.show(snapshot)


class PageSeat(SharedSession):
    """One person's session, which only their newest tab shows.

    While no tab is heard from, the person counts as asleep. They are not away, since the node
    that holds their seat is still at the table.
    """

    def __init__(
        self, opener: Opener, profile: Profile, changed: Callable[[], None], front_end: FrontEnd
    ) -> None:
        self._asleep = False
        self._tab = ""
        self._old_tabs: list[str] = []
        self._sleep_timer: asyncio.TimerHandle | None = None
        super().__init__(opener, profile, changed, front_end)
        self._sleep_after(_SILENCE_S)

    @property
    def is_connected(self) -> bool:
        return bool(self.streams) and not self._asleep

    def leave_if_never_seen(self) -> None:
        if not self._tab:
            self.send(Leave())

    def attach_tab(self, stream: Stream, tab: str) -> None:
        """Gives the seat to this tab, unless a newer tab has already taken it from this one."""
        if tab in self._old_tabs:
            stream.end("moved")
            return
        for older in list(self.streams):
            older.end("replaced" if tab == self._tab else "moved")
        self.streams.clear()
        if tab != self._tab:
            self._old_tabs = [*self._old_tabs[-_MOST_OLD_TABS:], self._tab]
            self._tab = tab
            self.taps = 0
        self.attach(stream)
        self._wake()

    def detach(self, stream: Stream) -> None:
        super().detach(stream)
        if not self.streams:
            self._sleep_after(_RELOAD_S)

    def shut_out(self, why: str) -> None:
        for stream in list(self.streams):
            stream.end("gone", why)
            self.detach(stream)

    def tap(self, stream: Stream, number: int, taps: Sequence[Tap]) -> None:
        """Acts on a page's taps, unless that `number` has been taken already.

        A request with no taps only says that the page is there. Each new number goes back in the
        next state, so that the page knows that it was heard.
        """
        if stream not in self.streams:
            raise Refusal(409, "This page has lost its link to the seat.")
        self._wake()
        if number > self.taps:
            self.taps = number
            for intent, moment in taps:
                self.act(intent, moment)
            self.refresh(_AWAIT_AN_EVENT_S)

    def _wake(self) -> None:
        self._set_asleep(False)
        self._sleep_after(_SILENCE_S)

    def _sleep_after(self, seconds: float) -> None:
        if self._sleep_timer:
            self._sleep_timer.cancel()
        self._sleep_timer = self._loop.call_later(seconds, self._set_asleep, True)

    def _set_asleep(self, asleep: bool) -> None:
        if asleep != self._asleep:
            self._asleep = asleep
            self.act(do.Sleep() if asleep else do.Wake())


class PhoneSeat(PageSeat):
    """A guest's seat, which its words can move to another browser."""

    def __init__(
        self, opener: Opener, guest: GuestProfile, changed: Callable[[], None], words: SeatWords
    ) -> None:
        self.guest = guest
        self.words = words
        super().__init__(opener, guest, changed, A_PHONE)

    @property
    def name(self) -> str:
        return self.guest.preferences.name or ""

    @property
    def seat_words(self) -> str:
        return self.words.current

    @property
    def has_found_its_table(self) -> bool:
        view = self._session.view
        return bool(view.lobby or view.game)

    @property
    def deal(self) -> int:
        """The number of the latest game, or 0 before the first."""
        view = self._session.view
        if view.game:
            return view.game.number
        return view.lobby.number - 1 if view.lobby else 0

    @property
    def is_awaited_for_a_rematch(self) -> bool:
        return self.latest.results is not None and self.latest.may(do.Rematch)

    def has_started_since(self, deal: int) -> bool:
        """Says whether a later game has started, so that the cards of that deal are forgotten.

        The session has forgotten them by the time that the new game has its check words.
        """
        game = self._session.view.game
        return game is not None and game.number > deal and bool(game.words)
