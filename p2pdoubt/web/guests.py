"""Whose each request is: the phones' seats by their tokens, and the asking for a seat back.

A method that refuses raises Refusal.
"""

import asyncio
import itertools
import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from p2pdoubt.api.commands import Leave, Say
from p2pdoubt.api.ports import Listener, Preferences, Profile, SeatClaim, Table
from p2pdoubt.rules.names import NEEDS_A_NAME, PLAYER_NAME_LIMIT, clean_name, folded
from p2pdoubt.web.messages import Refusal
from p2pdoubt.web.page_seat import A_PHONE, PageSeat, Stream
from p2pdoubt.web.profiles import GuestProfile

MOST_GUESTS = 12  # a full table, and two who watch. The links between them grow as the square.
_TOKEN_BYTES = 16
_CLAIM_S = 90
_FIRST_LOOK_S = 30
_REFUSED = "Nobody agreed that the seat is yours. Ask again, or join with another name."


class Carrier(Protocol):
    """The laptop, which runs a node for each page. Any thread may ask."""

    @property
    def laptop(self) -> Profile: ...

    @property
    def owner(self) -> str:
        """Whose laptop it is."""

    def seat(self, name: str, listener: Listener) -> Table:
        """At the laptop's table, once it has one."""

    def label(self, table: Table, token: str, preferences: Preferences) -> None:
        """Stores with the seat what brings its page back after a crash."""


@dataclass
class _Asked:
    claim: SeatClaim
    seat: PageSeat
    stream: tuple[Stream, str] | None = None  # and its tab


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


class Guests:
    """`names` and `claims` may be read from any thread."""

    def __init__(self, carrier: Carrier, changed: Callable[[], None]) -> None:
        self.names: tuple[str, ...] = ()
        self.claims: tuple[SeatClaim, ...] = ()
        self.seats: dict[str, PageSeat] = {}  # by token
        self._carrier = carrier
        self._changed = changed
        self._asked: dict[str, _Asked] = {}  # by the token that the seat would get
        self._tickets = itertools.count(1)
        self._just_given: dict[Hashable, str] = {}  # tokens, by the request

    def once(self, request: Hashable, give_token: Callable[[], str]) -> str:
        """A page that missed the answer asks again, and must not find its own name taken."""
        if request not in self._just_given:
            self._just_given[request] = give_token()
            asyncio.get_running_loop().call_later(_FIRST_LOOK_S, self._just_given.pop, request)
        return self._just_given[request]

    def join(self, typed: str, *, coached: bool) -> str:
        name = _checked_name(typed)
        if seat := self._seat_of(name):
            if seat.is_connected:
                raise Refusal(409, f"{name} is already here. Choose another name.")
            taken = f"{name} already has a seat. Ask for it back, or choose another name."
            raise Refusal(409, taken, claimable=True)
        if len(self.names) >= MOST_GUESTS:
            raise Refusal(
                409, "This laptop carries all the phones that it can. Scan another's code."
            )
        for gone in [token for token, seat in self.seats.items() if not seat.is_at_the_table]:
            self.seats.pop(gone).close()
        token = new_token()
        preferences = Preferences(name, coached=coached, bell=False)
        self.add(token, preferences, partial(self._carrier.seat, name))
        asyncio.get_running_loop().call_later(_FIRST_LOOK_S, self.seats[token].leave_if_never_seen)
        return token

    def add(
        self, token: str, preferences: Preferences, opener: Callable[[Listener], Table]
    ) -> None:
        profile = GuestProfile(self._carrier.laptop, preferences)
        seat = self.seats[token] = PageSeat(opener, profile, self._take_stock, A_PHONE)
        profile.on_change = partial(self._label, seat)
        profile.has_a_seat = lambda: seat.has_a_seat
        self._label(seat)
        self._take_stock()

    def ask_back(self, typed: str) -> str:
        """Gives a token, which is worth nothing until someone agrees."""
        name = _checked_name(typed)
        seat = self._seat_of(name)
        if seat is None or seat.is_connected:
            raise Refusal(409, f"{name} has no seat that waits for its page.")
        if any(asked.seat is seat for asked in self._asked.values()):
            raise Refusal(409, f"Someone is already asking for {name}'s seat.")
        token, claim = new_token(), SeatClaim(next(self._tickets), _name_of(seat))
        self._asked[token] = _Asked(claim, seat)
        asyncio.get_running_loop().call_later(_CLAIM_S, self.settle, claim, False)
        self._take_stock()
        return token

    def settle(self, claim: SeatClaim, agree: bool) -> None:
        token = next((token for token, each in self._asked.items() if each.claim == claim), None)
        if token is None:
            return
        asked = self._asked.pop(token)
        seat = asked.seat
        if agree and seat.is_at_the_table and not seat.is_connected:
            for stream in list(seat.streams):
                stream.end("gone", "This seat has been given to another browser.")
            self.seats = {old: each for old, each in self.seats.items() if each is not seat}
            self.seats[token] = seat
            self._label(seat)
            seat.send(Say("(This seat has moved to another browser.)"))
            if asked.stream:
                seat.attach_tab(*asked.stream)
        elif asked.stream:
            asked.stream[0].end("gone", _REFUSED)
        self._take_stock()

    def attach(self, token: str, tab: str, stream: Stream) -> None:
        if asked := self._asked.get(token):
            if asked.stream:
                asked.stream[0].end("replaced")
            asked.stream = stream, tab
        else:
            self.seat(token).attach_tab(stream, tab)
            self._take_stock()

    def detach(self, token: str, stream: Stream) -> None:
        if (asked := self._asked.get(token)) and asked.stream and asked.stream[0] is stream:
            asked.stream = None
        for seat in self.seats.values():
            if stream in seat.streams:
                seat.detach(stream)

    def seat(self, token: str) -> PageSeat:
        if token not in self.seats:
            raise Refusal(403, "This laptop has no seat for that page.")
        return self.seats[token]

    def let_go(self) -> None:
        for seat in self.seats.values():
            seat.send(Leave())

    def _seat_of(self, name: str) -> PageSeat | None:
        seats = (seat for seat in self.seats.values() if seat.is_at_the_table)
        return next((seat for seat in seats if folded(_name_of(seat)) == folded(name)), None)

    def _label(self, seat: PageSeat) -> None:
        for token in (token for token, each in self.seats.items() if each is seat):
            self._carrier.label(seat.table, token, seat.profile.preferences)

    def _take_stock(self) -> None:
        for seat in self.seats.values():
            closing = seat.latest.closing
            if closing and closing.next_game_at and not seat.is_at_the_table:
                seat.open(partial(self._carrier.seat, _name_of(seat)))
                self._label(seat)
        for asked in list(self._asked.values()):
            if asked.seat.is_connected:  # its own page is back
                self.settle(asked.claim, False)
        names = tuple(_name_of(seat) for seat in self.seats.values() if seat.is_at_the_table)
        claims = tuple(asked.claim for asked in self._asked.values())
        if (names, claims) != (self.names, self.claims):
            self.names, self.claims = names, claims
            self._changed()


def _name_of(seat: PageSeat) -> str:
    return seat.profile.preferences.name or ""


def _checked_name(typed: str) -> str:
    if len(clean_name(typed, PLAYER_NAME_LIMIT + 1)) > PLAYER_NAME_LIMIT:
        raise Refusal(400, f"A name has at most {PLAYER_NAME_LIMIT} characters.")
    if not (name := clean_name(typed)):
        raise Refusal(400, NEEDS_A_NAME)
    return name
