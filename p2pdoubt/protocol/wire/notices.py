"""The signed notices of a lobby: a laptop's join, the host's board, and an order for the host.

Each is flooded to everyone who follows the table, and its author's latest one wins.
"""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from p2pdoubt.api import commands
from p2pdoubt.api.commands import HostCommand
from p2pdoubt.api.evening import Evening
from p2pdoubt.api.people import ID_SIZE, Person
from p2pdoubt.api.views import Knock
from p2pdoubt.protocol.crypto.signing import Signer, is_signed_by, payload_of
from p2pdoubt.protocol.wire import codec, old_formats
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.people import (
    pack_evening,
    person_fields,
    read_evening,
    read_person,
    read_settings,
)
from p2pdoubt.protocol.wire.roster import NONCE_SIZE, Roster, read_rules, rule_fields
from p2pdoubt.rules.house import MAX_SEATS, BadRules
from p2pdoubt.rules.names import clean_name

MAX_REFUSALS = 32
# This bounds two lists: the people who knock to be let in, and those who wait for a seat while
# the host checks that everyone seated is still there.
MAX_KNOCKS = 16
MAX_HEIRS = 16
MAX_PEOPLE_AT_A_LAPTOP = 16
_MAX_NOTICE = 8 * 1024
_MAX_BOARD = 96 * 1024
_LONGEST_COMPLAINT = 120

# An applicant is in one of these states.
AWAKE = "awake"
ASLEEP = "asleep"
SCRIPTED = "scripted"

# A board has one of these statuses.
OPEN = "open"
STARTED = "started"
CLOSED = "closed"

# The host refuses a seat for one of these reasons.
FULL = "full"
UNSEATED = "unseated"
DECLINED = "declined"
TWIN = "twin"  # somebody with that id is seated already

# A rematch's countdown is held for one of these reasons.
EDITING = "editing"
OUT_OF_REACH = "out-of-reach"

Place = tuple[bytes, bytes]  # a laptop's key, and the id of a person at it


@dataclass(frozen=True)
class Applicant:
    """A person who wants a seat in one game."""

    laptop: bytes
    person: Person
    nonce: bytes
    via: str = ""  # whose laptop that is, unless it is this person's own
    is_ready: bool = False  # has asked for the rematch
    state: str = AWAKE

    @property
    def place(self) -> Place:
        return self.laptop, self.person.id


@dataclass(frozen=True)
class Join:
    """A laptop's list of its people who want a seat, or its word that it has gone for good."""

    table_id: bytes
    number: int  # of the game
    key: bytes  # of the laptop
    count: int  # rises with each join, so that the latest wins
    applicants: tuple[Applicant, ...]
    is_gone: bool = False
    signed: bytes = b""

    @property
    def frame(self) -> bytes:
        return codec.pack(["join", self.signed])

    def sign(self, signer: Signer) -> Self:
        people = [
            [person_fields(each.person), each.nonce, each.via, each.is_ready, each.state]
            for each in self.applicants
        ]
        values = [self.table_id, self.number, self.key, self.count, people, self.is_gone]
        return replace(self, signed=signer.sign("join", codec.pack(values)))

    @classmethod
    def read(cls, signed: bytes) -> Self:
        table_id, number, key, count, people, is_gone = codec.fields(_payload(signed), 6)
        _check_signature(key, "join", signed)
        most_people = 0 if codec.flag(is_gone) else MAX_PEOPLE_AT_A_LAPTOP
        listed = codec.items(people, most_people)
        applicants = tuple(_read_applicant(key, each) for each in listed)
        about = codec.blob(table_id, NONCE_SIZE), codec.number(number)
        return cls(*about, key, codec.number(count), applicants, is_gone, signed)


@dataclass(frozen=True)
class Order:
    """What the holder of the host's controls asks of the laptop that publishes the board."""

    table_id: bytes
    number: int
    key: bytes
    count: int
    person: bytes  # empty for a party's own big screen
    command: HostCommand
    signed: bytes = b""

    @property
    def frame(self) -> bytes:
        return codec.pack(["order", self.signed])

    def sign(self, signer: Signer) -> Self:
        about = [self.table_id, self.number, self.key, self.count, self.person]
        payload = codec.pack([*about, _command_fields(self.command)])
        return replace(self, signed=signer.sign("order", payload))

    @classmethod
    def read(cls, signed: bytes) -> Self:
        table_id, number, key, count, person, command = codec.fields(_payload(signed), 6)
        _check_signature(key, "order", signed)
        about = codec.blob(table_id, NONCE_SIZE), codec.number(number), key, codec.number(count)
        return cls(*about, codec.blob(person), _read_command(codec.items(command)), signed)


@dataclass(frozen=True)
class Complaint:
    """Why the latest order did nothing, for whoever gave it."""

    number: int  # rises with each, since two in a row may read the same
    person: bytes
    text: str


@dataclass(frozen=True)
class Board:
    """The hosting laptop's word on the lobby. Once started, its roster is the game's."""

    host: bytes
    count: int
    packed_roster: bytes
    status: str
    heirs: tuple[bytes, ...]  # who hosts, in order of succession. Once started: the next lobby.
    evening: Evening = field(default_factory=Evening)
    refusals: Mapping[Place, str] = field(default_factory=dict)
    ready: tuple[bytes, ...] = ()  # people's ids
    seats_wanted: int | None = None
    countdown_ms: int | None = None
    held_by: str = ""  # why no countdown runs, though the rematch is called for
    knocks: tuple[Knock, ...] = ()
    complaint: Complaint | None = None
    signed: bytes = b""

    @property
    def frame(self) -> bytes:
        return codec.pack(["board", self.signed])

    @cached_property
    def roster(self) -> Roster:
        return Roster.unpack(self.packed_roster, is_dealt=self.status == STARTED)

    @cached_property
    def laptops(self) -> frozenset[bytes]:
        """The table's members. An heir is one even while it has no seat."""
        return frozenset((*self.heirs, *self.roster.laptops))

    def sign(self, signer: Signer) -> Self:
        values = [
            self.host,
            self.count,
            self.packed_roster,
            self.status,
            self.heirs,
            pack_evening(self.evening),
            [[*place, why] for place, why in self.refusals.items()],
            self.ready,
            self.seats_wanted,
            self.countdown_ms,
            self.held_by,
            [astuple(knock) for knock in self.knocks],
            astuple(self.complaint) if self.complaint else None,
        ]
        return replace(self, signed=signer.sign("board", codec.pack(values)))

    @classmethod
    def read(cls, signed: bytes) -> Self:
        fields = codec.items(_payload(signed, _MAX_BOARD))
        _check_signature(fields[0] if fields else None, "board", signed)
        if len(fields) == old_formats.BOARD_FIELDS:
            fields = old_formats.upgraded_board(fields)
        host, count, roster, status, heirs, evening, *waiting = codec.fields(fields, 13)
        refusals, ready, wanted, countdown, held_by, knocks, complaint = waiting
        board = cls(
            host,
            codec.number(count),
            codec.blob(roster),
            _one_of(status, OPEN, STARTED, CLOSED),
            read_heirs(heirs),
            read_evening(codec.blob(evening)),
            dict(map(_read_refusal, codec.items(refusals, MAX_REFUSALS))),
            tuple(codec.blob(each, ID_SIZE) for each in codec.items(ready, MAX_SEATS)),
            None if wanted is None else codec.number(wanted, MAX_SEATS + 1),
            None if countdown is None else codec.number(countdown, 60_000),
            _one_of(held_by, "", EDITING, OUT_OF_REACH),
            tuple(map(_read_knock, codec.items(knocks, MAX_KNOCKS))),
            None if complaint is None else _read_complaint(complaint),
            signed,
        )
        if host not in board.heirs:
            raise Malformed("a host that is no heir")
        try:
            # The roster is read now, so that a bad one is refused with its frame.
            named = board.roster
            if board.status == STARTED:
                named.check_playable()
        except BadRules as error:
            raise Malformed("a game that cannot be played") from error
        return board


def read_heirs(value: object) -> tuple[bytes, ...]:
    return tuple(codec.blob(key, 32) for key in codec.items(value, MAX_HEIRS))


def _payload(signed: bytes, most: int = _MAX_NOTICE) -> object:
    if len(signed) > most:
        raise Malformed("a notice is too long")
    return codec.unpack(payload_of(signed))


def _check_signature(key: object, domain: str, signed: bytes) -> None:
    if not is_signed_by(codec.blob(key, 32), domain, signed):
        raise Malformed("a notice's signature is not valid")


def _one_of(value: object, *choices: str) -> str:
    if codec.text(value) not in choices:
        raise Malformed("an unknown word")
    return codec.text(value)


def _read_applicant(laptop: bytes, value: object) -> Applicant:
    person, nonce, via, is_ready, state = codec.fields(value, 5)
    return Applicant(
        laptop,
        read_person(person),
        codec.blob(nonce, NONCE_SIZE),
        clean_name(codec.text(via)),
        codec.flag(is_ready),
        _one_of(state, AWAKE, ASLEEP, SCRIPTED),
    )


def _read_refusal(value: object) -> tuple[Place, str]:
    laptop, person, why = codec.fields(value, 3)
    place = codec.blob(laptop, 32), codec.blob(person, ID_SIZE)
    return place, _one_of(why, FULL, UNSEATED, DECLINED, TWIN)


def _read_knock(value: object) -> Knock:
    ticket, name = codec.fields(value, 2)
    return Knock(codec.number(ticket), clean_name(codec.text(name)))


def _read_complaint(value: object) -> Complaint:
    number, person, text = codec.fields(value, 3)
    cleaned = clean_name(codec.text(text), _LONGEST_COMPLAINT)
    return Complaint(codec.number(number), codec.blob(person), cleaned)


def complaint_of(number: int, person: bytes, text: str) -> Complaint:
    """A complaint with its text cut as a reader would cut it, so that no name makes it too long."""
    return Complaint(number, person, clean_name(text, _LONGEST_COMPLAINT))


def _command_fields(command: HostCommand) -> list[object]:
    match command:
        case commands.AddBot(level):
            return ["add-bot", level]
        case commands.Unseat(seat):
            return ["unseat", seat]
        case commands.MoveSeat(seat, to):
            return ["move", seat, to]
        case commands.SetRules(rules):
            return ["rules", rule_fields(rules)]
        case commands.SetEveningSettings(settings):
            return ["settings", astuple(settings)]
        case commands.Admit(ticket, welcome):
            return ["admit", ticket, welcome]
        case commands.Editing(editing):
            return ["editing", editing]
        case commands.Deal():
            return ["deal"]


def _read_command(fields: Sequence[Any]) -> HostCommand:
    match fields:
        case ["add-bot", level]:
            return commands.AddBot(codec.text(level))
        case ["unseat", seat]:
            return commands.Unseat(codec.number(seat))
        case ["move", seat, to]:
            return commands.MoveSeat(codec.number(seat), codec.number(to))
        case ["rules", rules]:
            return commands.SetRules(read_rules(rules))
        case ["settings", settings]:
            return commands.SetEveningSettings(read_settings(settings))
        case ["admit", ticket, welcome]:
            return commands.Admit(codec.number(ticket), codec.flag(welcome))
        case ["editing", editing]:
            return commands.Editing(codec.flag(editing))
        case ["deal"]:
            return commands.Deal()
    raise Malformed("an unknown order")
