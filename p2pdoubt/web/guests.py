"""The phones' seats by their tokens, and how another browser gets one of those seats back.

With the seat's words it gets the seat at once. Without them it has a claim, which shows it nothing
until the next deal, and which is void if the seat's own page comes back first.
"""

import asyncio
import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from p2pdoubt.api.commands import Rematch, Say
from p2pdoubt.api.people import Person, id_from
from p2pdoubt.api.ports import Listener, Opener, PhoneKeys, Preferences, Profile, Table
from p2pdoubt.rules.names import PLAYER_NAME_LIMIT, clean_name, folded, why_no_name
from p2pdoubt.web.messages import Refusal
from p2pdoubt.web.page_seat import PhoneSeat, Stream
from p2pdoubt.web.profiles import GuestProfile
from p2pdoubt.web.seat_words import SeatWords

MOST_GUESTS = 12  # a full table, and two who watch
_MOST_CLAIMS_ON_A_SEAT = 4
_TOKEN_BYTES = 16
# A page that has asked for a seat has this long to collect its token and connect.
_PAGE_ARRIVES_WITHIN_S = 30


class Carrier(Protocol):
    """The laptop, whose node has a seat or a view for each page. Any thread may ask."""

    @property
    def laptop(self) -> Profile: ...

    @property
    def owner(self) -> str:
        """The name of the person whose laptop it is."""

    @property
    def is_at_a_table(self) -> bool: ...

    def seat(self, person: Person, listener: Listener) -> Table: ...

    def watch(self, listener: Listener, *, runs_the_party: bool = False) -> Table: ...

    def label(self, table: Table, keys: PhoneKeys) -> None:
        """Stores with the seat what brings its page back after a crash."""


@dataclass
class _Claim:
    """A browser's request for a seat whose words it does not have. It waits for the next deal."""

    seat: PhoneSeat
    deal: int  # the latest deal when it was made, of which the claimant must see nothing
    stream: Stream | None = None
    tab: str = ""


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


class Guests:
    """The people on this laptop's phones: their seats, and the claims on those seats.

    A method that refuses a page raises Refusal. `names` may be read from any thread.
    """

    def __init__(self, carrier: Carrier, changed: Callable[[], None]) -> None:
        self.names: tuple[str, ...] = ()
        self.seats: dict[str, PhoneSeat] = {}  # by token
        self._carrier = carrier
        self._changed = changed
        self._claims: dict[str, _Claim] = {}  # by the token that the seat would get
        self._just_given: dict[Hashable, str] = {}  # tokens, by the request

    def give_once(self, request: Hashable, give_token: Callable[[], str]) -> str:
        """Gives a token, and the same one again if the same request is repeated soon.

        A page that missed the answer asks again, and must not find its own name taken.
        """
        if request not in self._just_given:
            self._just_given[request] = give_token()
            asyncio.get_running_loop().call_later(
                _PAGE_ARRIVES_WITHIN_S, self._just_given.pop, request
            )
        return self._just_given[request]

    def join(self, typed: str, *, identity: str, coached: bool) -> str:
        """Seats a new guest under the name that they typed, and gives the seat's token.

        `identity` is a secret that the browser keeps, from which the person's id is made.
        """
        name = _checked_name(typed)
        if seat := self._seat_of(name):
            state = "is already here" if seat.is_connected else "already has a seat"
            advice = "If that is you, give your seat words. If not, choose another name."
            raise Refusal(409, f"{name} {state}. {advice}", claimable=True)
        if len(self.names) >= MOST_GUESTS:
            raise Refusal(
                409, "This laptop carries all the phones that it can. Scan another's code."
            )
        departed = [token for token, seat in self.seats.items() if not seat.is_at_the_table]
        for token in departed:
            self.seats.pop(token).close()
        keys = PhoneKeys(new_token(), knows_code=True)
        preferences = Preferences(name, coached=coached, bell=False)
        person = Person(id_from("phone", identity or new_token()), name)
        seat = self.add(keys, preferences, partial(self._carrier.seat, person))
        asyncio.get_running_loop().call_later(_PAGE_ARRIVES_WITHIN_S, seat.leave_if_never_seen)
        return keys.token

    def add(self, keys: PhoneKeys, preferences: Preferences, opener: Opener) -> PhoneSeat:
        """Opens a seat, for a new guest or for one whom a journal has brought back."""
        profile = GuestProfile(self._carrier.laptop, preferences, knows_code=keys.knows_code)
        seat = PhoneSeat(opener, profile, self._follow_the_seats, SeatWords(keys.seat_words))
        if earlier := self.seats.get(keys.token):
            earlier.close()  # Its page then comes back, and finds the resumed seat.
        self.seats[keys.token] = seat
        profile.on_change = partial(self._store_keys, seat)
        self._store_keys(seat)
        self._follow_the_seats()
        return seat

    def take_back(self, typed: str, words: str, address: str) -> str:
        """Gives the seat's new token to whoever has its words."""
        seat = self._seat_called(typed)
        seat.words.check(words, seat.deal, address)
        token = new_token()
        self._move(seat, token)
        return token

    def claim(self, typed: str) -> str:
        """Asks for a seat without its words. The token is worth nothing until the next deal."""
        seat = self._seat_called(typed)
        if seat.is_connected:
            raise Refusal(409, f"{seat.name}'s page is open, so only its words can move the seat.")
        # Until a resumed seat has its table, nobody can tell which deal is the next.
        if not seat.has_found_its_table:
            raise Refusal(409, "The laptop is still finding its table. Try again in a moment.")
        earlier = self._claims_on(seat)
        if not earlier:
            seat.send(Say("(Another browser asks for this seat, from the next deal.)"))
        elif len(earlier) >= _MOST_CLAIMS_ON_A_SEAT:
            abandoned = (token for token in earlier if self._claims[token].stream is None)
            self._void(next(abandoned, earlier[0]), "Other browsers have asked for that seat.")
        token = new_token()
        self._claims[token] = _Claim(seat, seat.deal)
        return token

    def check_token(self, token: str) -> None:
        if token not in self.seats and token not in self._claims:
            raise Refusal(403, "This laptop has no seat for that page.")

    def attach(self, token: str, tab: str, stream: Stream) -> None:
        self.check_token(token)
        if claim := self._claims.get(token):
            if claim.stream:
                claim.stream.end("replaced")
            claim.stream = stream
            claim.tab = tab
        else:
            self.seats[token].attach_tab(stream, tab)
        self._follow_the_seats()

    def detach(self, stream: Stream) -> None:
        for claim in self._claims.values():
            if claim.stream is stream:
                claim.stream = None
        for seat in self.seats.values():
            if stream in seat.streams:
                seat.detach(stream)

    def _seat_of(self, name: str) -> PhoneSeat | None:
        seats = (seat for seat in self.seats.values() if seat.is_at_the_table)
        return next((seat for seat in seats if folded(seat.name) == folded(name)), None)

    def _seat_called(self, typed: str) -> PhoneSeat:
        name = _checked_name(typed)
        if seat := self._seat_of(name):
            return seat
        raise Refusal(409, f"{name} has no seat on this laptop.")

    def _claims_on(self, seat: PhoneSeat) -> list[str]:
        return [token for token, claim in self._claims.items() if claim.seat is seat]

    def _void(self, token: str, why: str) -> None:
        if stream := self._claims.pop(token).stream:
            stream.end("gone", why)

    def _move(self, seat: PhoneSeat, token: str) -> None:
        """Gives the seat a new token. The old token and every other claim stop working."""
        seat.shut_out("This seat has moved to another browser.")
        for other in self._claims_on(seat):
            self._void(other, "Another browser has that seat now.")
        self.seats = {old: each for old, each in self.seats.items() if each is not seat}
        self.seats[token] = seat
        seat.guest.knows_code = True  # The new browser had to give the door code to ask.
        self._store_keys(seat)
        seat.send(Say("(This seat has moved to another browser.)"))

    def _follow_claim(self, token: str, claim: _Claim) -> None:
        """Voids the claim, grants it, or asks for the rematch whose deal would grant it."""
        seat = claim.seat
        if seat.is_connected:
            self._void(token, f"{seat.name}'s own page has come back, and keeps the seat.")
        elif not seat.is_at_the_table:
            self._void(token, f"{seat.name} has left the table. Join again.")
        elif claim.stream and seat.has_started_since(claim.deal):
            del self._claims[token]
            seat.words.renew()
            self._move(seat, token)
            seat.attach_tab(claim.stream, claim.tab)
        elif claim.stream and seat.is_awaited_for_a_rematch:
            seat.send(Rematch())

    def _store_keys(self, seat: PhoneSeat) -> None:
        """Has the node store what the seat's page would need after a crash."""
        for token, each in self.seats.items():
            if each is not seat:
                continue
            words = tuple(seat.words.issued)
            guest = seat.guest
            keys = PhoneKeys(token, words, guest.knows_code, guest.preferences.keeps_closed)
            self._carrier.label(seat.table, keys)

    def _follow_the_seats(self) -> None:
        """Brings the claims and `names` up to date. It is called whenever a seat changes."""
        for token, claim in list(self._claims.items()):
            if token in self._claims:  # Granting one claim voids the others on that seat.
                self._follow_claim(token, claim)
        names = tuple(seat.name for seat in self.seats.values() if seat.is_at_the_table)
        if names != self.names:
            self.names = names
            self._changed()


def _checked_name(typed: str) -> str:
    if len(clean_name(typed, PLAYER_NAME_LIMIT + 1)) > PLAYER_NAME_LIMIT:
        raise Refusal(400, f"A name has at most {PLAYER_NAME_LIMIT} characters.")
    if why_not := why_no_name(typed):
        raise Refusal(400, why_not)
    return clean_name(typed)
