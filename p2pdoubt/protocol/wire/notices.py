"""The two signed notices of a lobby. Each is flooded, and its author's latest one wins."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from p2pdoubt.protocol.crypto.signing import Signer, is_signed_by, payload_of
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.roster import NONCE_SIZE, Roster
from p2pdoubt.rules.house import MAX_SEATS, BadRules
from p2pdoubt.rules.names import clean_name

MAX_REFUSALS = 32
_MAX_NOTICE = 8192

SEAT, READY, GONE = "seat", "ready", "gone"
OPEN, STARTED, CLOSED = "open", "started", "closed"
FULL, UNSEATED, DECLINED = "full", "unseated", "declined"


@dataclass(frozen=True)
class Join:
    """A person wants a seat in one game, is ready for it, or has gone."""

    table_id: bytes
    number: int
    key: bytes
    count: int
    name: str
    nonce: bytes
    wish: str
    signed: bytes = b""

    @property
    def frame(self) -> bytes:
        return codec.pack(["join", self.signed])

    def sign(self, signer: Signer) -> Self:
        values = [
            self.table_id,
            self.number,
            self.key,
            self.count,
            self.name,
            self.nonce,
            self.wish,
        ]
        return replace(self, signed=signer.sign("join", codec.pack(values)))

    @classmethod
    def read(cls, signed: bytes) -> Self:
        table_id, number, key, count, name, nonce, wish = codec.fields(_payload(signed), 7)
        _check_signature(key, "join", signed)
        return cls(
            codec.blob(table_id, NONCE_SIZE),
            codec.number(number),
            key,
            codec.number(count),
            clean_name(codec.text(name)),
            codec.blob(nonce, NONCE_SIZE),
            _one_of(wish, SEAT, READY, GONE),
            signed,
        )


@dataclass(frozen=True)
class Board:
    """The host's word on the lobby. Once started, its roster is the game's."""

    host: bytes
    count: int
    packed_roster: bytes
    status: str
    heirs: tuple[bytes, ...]  # who hosts, in order of succession
    refusals: Mapping[bytes, str] = field(default_factory=dict)
    ready: tuple[bytes, ...] = ()
    seats_wanted: int | None = None
    countdown_ms: int | None = None
    signed: bytes = b""

    @property
    def frame(self) -> bytes:
        return codec.pack(["board", self.signed])

    @cached_property
    def roster(self) -> Roster:
        return Roster.unpack(self.packed_roster)

    def sign(self, signer: Signer) -> Self:
        head = [self.host, self.count, self.packed_roster, self.status, self.heirs]
        rest = [list(self.refusals.items()), self.ready, self.seats_wanted, self.countdown_ms]
        return replace(self, signed=signer.sign("board", codec.pack(head + rest)))

    @classmethod
    def read(cls, signed: bytes) -> Self:
        host, count, roster, status, heirs, refusals, ready, wanted, countdown = codec.fields(
            _payload(signed), 9
        )
        _check_signature(host, "board", signed)
        pairs = (codec.fields(pair, 2) for pair in codec.items(refusals, MAX_REFUSALS))
        board = cls(
            host,
            codec.number(count),
            codec.blob(roster),
            _one_of(status, OPEN, STARTED, CLOSED),
            _keys(heirs),
            {codec.blob(key, 32): _one_of(why, FULL, UNSEATED, DECLINED) for key, why in pairs},
            _keys(ready),
            None if wanted is None else codec.number(wanted, MAX_SEATS + 1),
            None if countdown is None else codec.number(countdown, 60_000),
            signed,
        )
        if host not in board.roster.laptops or host not in board.heirs:
            raise Malformed("a host with no seat")
        try:
            if board.status == STARTED:
                board.roster.check_playable()
        except BadRules as error:
            raise Malformed("a game that cannot be played") from error
        return board


def _payload(signed: bytes) -> object:
    if len(signed) > _MAX_NOTICE:
        raise Malformed("a notice is too long")
    return codec.unpack(payload_of(signed))


def _check_signature(key: object, domain: str, signed: bytes) -> None:
    if not is_signed_by(codec.blob(key, 32), domain, signed):
        raise Malformed("a notice's signature is not valid")


def _keys(value: object) -> tuple[bytes, ...]:
    return tuple(codec.blob(key, 32) for key in codec.items(value, MAX_SEATS))


def _one_of(value: object, *choices: str) -> str:
    if codec.text(value) not in choices:
        raise Malformed("an unknown word")
    return codec.text(value)
