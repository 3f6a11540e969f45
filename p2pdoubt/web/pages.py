"""Every page that this laptop serves: its phones', its own player's, and the big screen."""

import asyncio
from collections.abc import Callable

from p2pdoubt.api.ports import Opener, PhoneInvite, Preferences
from p2pdoubt.session.intents import Do, Intent
from p2pdoubt.session.state import State
from p2pdoubt.web.guests import Carrier, Guests, new_token
from p2pdoubt.web.messages import Fields, Refusal
from p2pdoubt.web.page_seat import A_BIG_SCREEN, MY_OWN_SEAT, PageSeat, SharedSession, Stream
from p2pdoubt.web.profiles import GuestProfile

BIG_SCREEN = "tv"  # in place of a token
_MOST_BIG_SCREENS = 8
_TRY_AGAIN_S = 2.0


class Pages:
    """A request is `local` if it came over loopback. A method that refuses raises Refusal."""

    def __init__(self, carrier: Carrier, watch: Opener) -> None:
        self.guests = Guests(carrier, self._refresh)
        self.invite: PhoneInvite | None = None  # while phones may join
        self.mine: SharedSession | None = None  # this laptop's own stay, if a page shows it
        self.big_screen: SharedSession | None = None
        self._carrier = carrier
        self._watch = watch
        self._my_token = new_token()
        self._reopening: asyncio.TimerHandle | None = None

    @property
    def sessions(self) -> set[SharedSession]:
        return {*self.guests.seats.values(), *filter(None, (self.mine, self.big_screen))}

    def set_invite(self, invite: PhoneInvite | None) -> None:
        self.invite = invite
        self._refresh()

    def send_away(self) -> None:
        self.set_invite(None)
        self.guests.let_go()

    def show_mine(self, opener: Opener, *, watching: bool) -> str:
        """Gives the page's path, with any token, which is good on this laptop alone."""
        if watching:
            self.mine = self.big_screen = self._spectator(opener, lambda: None)
            return BIG_SCREEN
        self.mine = PageSeat(opener, self._carrier.laptop, lambda: None, MY_OWN_SEAT)
        return f"#{self._my_token}"

    @property
    def my_state(self) -> State:
        return self.mine.state if self.mine else State()

    def reopen_mine(self, opener: Opener) -> None:
        if self.mine:
            self.mine.open(opener)

    @property
    def company(self) -> list[str]:
        """The people at the table, and the phones that wait for a seat."""
        views = (session.state.view for session in self.sessions if session.is_at_the_table)
        table = next(filter(None, (view.lobby or view.game for view in views)), None)
        seated = [player.name for player in table.players if not player.level] if table else []
        return sorted({*seated, *self.guests.names})

    def welcome(self) -> Fields:
        """What a phone reads before it joins."""
        if self.invite is None:
            raise Refusal(403, "This laptop is not letting phones in just now.")
        owner = self._carrier.owner
        trust = (
            f"{owner}'s laptop will hold your cards: it never shows them, but a modified one could."
        )
        return {"trust": trust}

    def attach(self, token: str, tab: str, stream: Stream, *, local: bool) -> None:
        if token == BIG_SCREEN:
            self._attach_big_screen(stream, local=local)
        elif seat := self._my_seat(token, local=local):
            seat.attach_tab(stream, tab)
        else:
            self.guests.attach(token, tab, stream)

    def detach(self, token: str, stream: Stream) -> None:
        self.guests.detach(token, stream)
        for session in filter(None, (self.mine, self.big_screen)):
            if stream in session.streams:
                session.detach(stream)

    def tap(self, token: str, tab: str, number: int, intent: Intent | None, *, local: bool) -> None:
        if token != BIG_SCREEN:
            (self._my_seat(token, local=local) or self.guests.seat(token)).tap(tab, number, intent)
        elif intent and local and self.big_screen and intent.do is Do.ANSWER:
            self.big_screen.act(intent)  # a lone phone has nobody else to give it its seat back
        elif intent:
            raise Refusal(403, "The big screen only watches.")

    def _my_seat(self, token: str, *, local: bool) -> PageSeat | None:
        is_mine = local and token == self._my_token
        return self.mine if is_mine and isinstance(self.mine, PageSeat) else None

    def _attach_big_screen(self, stream: Stream, *, local: bool) -> None:
        if self.invite is None and not (local and self.big_screen):
            raise Refusal(403, "This laptop is not showing a table just now.")
        self.big_screen = self.big_screen or self._spectator(self._watch, self._watch_again)
        if len(self.big_screen.streams) >= _MOST_BIG_SCREENS and not local:
            raise Refusal(429, "This laptop shows as many big screens as it can.")
        self.big_screen.attach(stream)

    def _spectator(self, opener: Opener, changed: Callable[[], None]) -> SharedSession:
        profile = GuestProfile(self._carrier.laptop, Preferences(coached=True, bell=False))
        session = SharedSession(opener, profile, changed, A_BIG_SCREEN)
        session.code = self.invite
        return session

    def _watch_again(self) -> None:
        """The big screen outlasts any one table."""
        screen = self.big_screen

        def reopen() -> None:
            self._reopening = None
            if screen and screen.streams:
                screen.open(self._watch)

        if screen and screen.state.closing and self._reopening is None:
            self._reopening = asyncio.get_running_loop().call_later(_TRY_AGAIN_S, reopen)

    def _refresh(self) -> None:
        if self.big_screen:
            self.big_screen.code = self.invite
        for session in self.sessions:
            session.look_again()
