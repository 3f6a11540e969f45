"""The signed messages of a game. A message is its payload as received: never re-encoded."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from p2pdoubt.protocol.crypto.signing import Signer, is_signed_by, payload_of
from p2pdoubt.protocol.crypto.transcript import digest, framed
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed

_DOMAIN = "message"

# A seat may sign one message in each slot at each head. Only moves make up the rounds.
MOVE = "move"
VOTE = "vote"
FAREWELL = "farewell"
COUNTERSIGN = "countersign"
OPEN = "open"

Slot = tuple[str | int, ...]


class Violation(Exception):
    """A seat signed something that breaks the protocol. `reason` reads on from its name."""

    def __init__(self, seat: int, reason: str) -> None:
        super().__init__(f"seat {seat} {reason}")
        self.seat = seat
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Place:
    """Where a message stands. Its proofs hold there and nowhere else."""

    game: bytes
    round: int
    head: bytes
    author: int

    @property
    def context(self) -> bytes:
        return framed(self.game, self.round.to_bytes(8, "big"), self.head, bytes([self.author]))


@dataclass(frozen=True, slots=True)
class Message:
    """One thing that a seat has signed in a game: a move, a vote, a farewell or the like."""

    place: Place
    slot: Slot
    signed: bytes  # the signature, then the payload
    ident: bytes  # the hash of the payload

    @property
    def author(self) -> int:
        return self.place.author

    @property
    def body(self) -> Any:
        # The body is decoded each time that it is asked for, since a long game keeps many messages.
        return codec.unpack(payload_of(self.signed))[5]

    @classmethod
    def sign(cls, signer: Signer, place: Place, slot: Slot, body: object) -> Self:
        payload = codec.pack([place.game, place.round, place.head, place.author, slot, body])
        signed = signer.sign(_DOMAIN, payload)
        return cls(place, slot, signed, ident_of(signed))

    @classmethod
    def read(cls, signed: bytes, keys: Sequence[bytes]) -> Self:
        """The message in these bytes. It is Malformed unless the seat that it names signed it."""
        if len(signed) > codec.MAX_MESSAGE:
            raise Malformed("a message is too long")
        game, number, head, author, slot, _ = codec.fields(codec.unpack(payload_of(signed)), 6)
        place = Place(
            codec.blob(game, 32),
            codec.number(number),
            codec.blob(head, 32),
            codec.number(author, len(keys)),
        )
        parts = tuple(
            part if type(part) is str else codec.number(part) for part in codec.items(slot, 4)
        )
        if not is_signed_by(keys[place.author], _DOMAIN, signed):
            raise Malformed("a signature is not valid")
        return cls(place, parts, signed, ident_of(signed))


def game_of(signed: bytes) -> bytes:
    """The id of the game that a message names, read without checking its signature."""
    return codec.blob(codec.fields(codec.unpack(payload_of(signed)), 6)[0], 32)


def ident_of(signed: bytes) -> bytes:
    return digest("payload", payload_of(signed))
