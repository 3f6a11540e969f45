"""The sessions behind this laptop's pages: its phones', its own player's, and the big screens'."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from p2pdoubt.api.ports import Opener, PhoneInvite, Preferences, Services
from p2pdoubt.session.state import State
from p2pdoubt.web.door import Door
from p2pdoubt.web.guests import Carrier, Guests, new_token
from p2pdoubt.web.messages import Refusal, Tap, same_secret
from p2pdoubt.web.own_seat import OwnSeat
from p2pdoubt.web.page_seat import A_BIG_SCREEN, PageSeat, SharedSession, Stream
from p2pdoubt.web.profiles import GuestProfile

# This stands in place of a token for a big screen that has given the door code.
ANY_SCREEN = "tv"
_MOST_BIG_SCREENS = 8
_TRY_AGAIN_S = 2.0


class PageSessions:
    """Holds every page's session, and finds the one that a page's token belongs to.

    Big screens share two sessions. The laptop's own screen has one, which may run the party, and
    all other screens have the other, which only watches.

    A method that refuses a page raises Refusal.
    """

    def __init__(self, carrier: Carrier) -> None:
        self.guests = Guests(carrier, self.look_again)
        self.door = Door()
        self.screen_token = new_token()  # only the laptop's own big screen is ever sent it
        self.invite: PhoneInvite | None = None  # while phones may join
        # The laptop's own player has a session here only if they play or watch in its browser.
        self._own_session: SharedSession | None = None
        self._big_screens: dict[bool, SharedSession] = {}  # by whether it is the laptop's own
        self._carrier = carrier
        self._my_token = new_token()
        self._reopening: set[bool] = set()  # keys of `_big_screens`

    @property
    def all(self) -> set[SharedSession]:
        sessions = {*self.guests.seats.values(), *self._big_screens.values()}
        if self._own_session:
            sessions.add(self._own_session)
        return sessions

    def set_invite(self, invite: PhoneInvite | None) -> None:
        self.invite = invite
        self.look_again()

    def show_my_seat(self, services: Services, opener: Opener | None, *, has_a_home: bool) -> None:
        self._own_session = OwnSeat(services, opener, has_a_home=has_a_home)

    def show_my_watching(self, opener: Opener) -> None:
        """Shows the table that the laptop's own player watches, on the laptop's own big screen."""
        is_own = True
        screen = self._spectator(opener, lambda: None)
        self._own_session = screen
        self._big_screens[is_own] = screen

    def own_path(self, lasts_s: float, *, big_screen: bool) -> str:
        """Gives the path that this laptop's own browser opens, with a ticket that works once."""
        page = "tv" if big_screen else ""
        token = self.screen_token if big_screen else self._my_token
        return f"{page}#ticket={self.door.issue_ticket(token, lasts_s)}"

    @property
    def my_state(self) -> State:
        return self._own_session.state if self._own_session else State()

    @property
    def names_here(self) -> list[str]:
        """The names of the people at the table, and of those on phones who wait for a seat."""
        seated = (name for each in self.all if each.is_at_the_table for name in each.names)
        return sorted({*seated, *self.guests.names})

    @property
    def trust_notice(self) -> str:
        """The warning that a guest reads before they join."""
        owner = self._carrier.owner
        return (
            f"{owner}'s laptop will hold your cards: it never shows them, but a modified one could."
        )

    def check_code(self, typed: str, address: str) -> None:
        if self.invite is None or not self._carrier.is_at_a_table:
            raise Refusal(403, "This laptop is not letting phones in just now.")
        self.door.check_code(typed, address)

    def check_token(self, token: str, *, is_local: bool) -> None:
        if not (is_local and self._my_seat(token)):
            self.guests.check_token(token)

    def is_own_screen(self, token: str) -> bool:
        return same_secret(token, self.screen_token)

    def attach(self, token: str, tab: str, stream: Stream) -> None:
        if token == ANY_SCREEN or self.is_own_screen(token):
            self._attach_big_screen(stream, is_own=token != ANY_SCREEN)
        elif seat := self._my_seat(token):
            seat.attach_tab(stream, tab)
        else:
            self.guests.attach(token, tab, stream)

    def detach(self, stream: Stream) -> None:
        self.guests.detach(stream)
        for session in self.all:
            if stream in session.streams:
                session.detach(stream)

    def tap(self, token: str, stream: Stream, number: int, taps: Sequence[Tap]) -> None:
        is_own = self.is_own_screen(token)
        if seat := self._my_seat(token) or self.guests.seats.get(token):
            seat.tap(stream, number, taps)
        elif is_own and is_own in self._big_screens:
            for intent, moment in taps:
                self._big_screens[is_own].act(intent, moment)
        elif taps:
            raise Refusal(403, "This page only watches.")

    def _my_seat(self, token: str) -> PageSeat | None:
        """Gives the laptop's own player's seat, if there is one and this is its token."""
        if same_secret(token, self._my_token) and isinstance(self._own_session, PageSeat):
            return self._own_session
        return None

    def _attach_big_screen(self, stream: Stream, *, is_own: bool) -> None:
        if is_own not in self._big_screens:
            watch = partial(self._carrier.watch, runs_the_party=is_own)
            self._big_screens[is_own] = self._spectator(watch, partial(self._watch_again, is_own))
        screen = self._big_screens[is_own]
        # The oldest gives way, so that streams which nobody reads cannot shut a television out.
        if len(screen.streams) >= _MOST_BIG_SCREENS:
            oldest = screen.streams[0]
            oldest.end("replaced")
            screen.detach(oldest)
        screen.attach(stream)

    def _spectator(self, opener: Opener, changed: Callable[[], None]) -> SharedSession:
        preferences = Preferences(coached=True, bell=False)
        profile = GuestProfile(self._carrier.laptop, preferences, knows_code=True)
        session = SharedSession(opener, profile, changed, A_BIG_SCREEN)
        session.invite = self.invite
        return session

    def _watch_again(self, is_own: bool) -> None:
        """Once a big screen's table has closed, has it watch the laptop's next table."""
        screen = self._big_screens[is_own]

        def reopen() -> None:
            self._reopening.discard(is_own)
            if screen.streams and self._carrier.is_at_a_table:
                screen.open(partial(self._carrier.watch, runs_the_party=is_own))

        if screen.state.closing and is_own not in self._reopening:
            self._reopening.add(is_own)
            asyncio.get_running_loop().call_later(_TRY_AGAIN_S, reopen)

    def look_again(self) -> None:
        """Redraws every page, for a change that no update from the table tells of."""
        for screen in self._big_screens.values():
            screen.invite = self.invite
        for session in self.all:
            session.look_again()
