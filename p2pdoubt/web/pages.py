"""Every page that this laptop serves: its phones', its own player's, and the big screen."""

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

ANY_SCREEN = "tv"  # in place of a token, for a big screen that has given the door code
_MOST_BIG_SCREENS = 8
_TRY_AGAIN_S = 2.0


class Pages:
    """A method that refuses raises Refusal."""

    def __init__(self, carrier: Carrier) -> None:
        self.guests = Guests(carrier, self.look_again)
        self.door = Door()
        self.screen_token = new_token()  # only the laptop's own big screen is ever sent it
        self.invite: PhoneInvite | None = None  # while phones may join
        self.mine: SharedSession | None = None  # this laptop's own stay, if a page shows it
        self._screens: dict[bool, SharedSession] = {}  # by whether it is the laptop's own
        self._carrier = carrier
        self._my_token = new_token()
        self._reopening: set[bool] = set()

    @property
    def sessions(self) -> set[SharedSession]:
        return {*self.guests.seats.values(), *self._screens.values(), *filter(None, [self.mine])}

    def set_invite(self, invite: PhoneInvite | None) -> None:
        self.invite = invite
        self.look_again()

    def show_my_seat(self, services: Services, opener: Opener | None, *, has_a_home: bool) -> None:
        self.mine = OwnSeat(services, opener, has_a_home=has_a_home)

    def show_my_watching(self, opener: Opener) -> None:
        self.mine = self._screens[True] = self._spectator(opener, lambda: None)

    def own_path(self, lasts_s: float, *, big_screen: bool) -> str:
        """Where this laptop's own browser goes, with a ticket that works once."""
        ticket = self.door.issue_ticket(
            self.screen_token if big_screen else self._my_token, lasts_s
        )
        return f"{'tv' if big_screen else ''}#ticket={ticket}"

    @property
    def my_state(self) -> State:
        return self.mine.state if self.mine else State()

    @property
    def company(self) -> list[str]:
        """The people at the table, and the phones that wait for a seat."""
        seated = (name for each in self.sessions if each.is_at_the_table for name in each.names)
        return sorted({*seated, *self.guests.names})

    @property
    def trust(self) -> str:
        """What a phone reads before it joins."""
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
        for session in self.sessions:
            if stream in session.streams:
                session.detach(stream)

    def tap(self, token: str, stream: Stream, number: int, taps: Sequence[Tap]) -> None:
        if seat := self._my_seat(token) or self.guests.seats.get(token):
            seat.tap(stream, number, taps)
        elif self.is_own_screen(token) and True in self._screens:
            for intent, moment in taps:
                self._screens[True].act(intent, moment)
        elif taps:
            raise Refusal(403, "This page only watches.")

    def _my_seat(self, token: str) -> PageSeat | None:
        is_mine = same_secret(token, self._my_token)
        return self.mine if is_mine and isinstance(self.mine, PageSeat) else None

    def _attach_big_screen(self, stream: Stream, *, is_own: bool) -> None:
        if is_own not in self._screens:
            watch = partial(self._carrier.watch, runs_the_party=is_own)
            self._screens[is_own] = self._spectator(watch, partial(self._watch_again, is_own))
        screen = self._screens[is_own]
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
        """The big screen outlasts any one table."""
        screen = self._screens[is_own]

        def reopen() -> None:
            self._reopening.discard(is_own)
            if screen.streams and self._carrier.is_at_a_table:
                screen.open(partial(self._carrier.watch, runs_the_party=is_own))

        if screen.state.closing and is_own not in self._reopening:
            self._reopening.add(is_own)
            asyncio.get_running_loop().call_later(_TRY_AGAIN_S, reopen)

    def look_again(self) -> None:
        """Redraws every page, for a change that no update from the table tells of."""
        for screen in self._screens.values():
            screen.invite = self.invite
        for session in self.sessions:
            session.look_again()
