"""Decodes a signed message, and judges those that stand outside the chain."""

from dataclasses import dataclass

from . import proofs
from .notation import (
    Damaged,
    H,
    Invalid,
    is_array,
    is_bin,
    is_number,
    is_signed,
    require,
    unpack,
)

MOVE, FAREWELL, COUNTERSIGN, OPEN = ("move",), ("farewell",), ("countersign",), ("open",)


@dataclass(frozen=True)
class Message:
    game: bytes
    round: int
    head: bytes
    author: int
    slot: tuple
    body: object
    ident: bytes
    size: int

    @property
    def context(self):
        return proofs.context(self.game, self.round, self.head, self.author)

    @property
    def place(self):
        return self.head, self.author, self.slot

    @property
    def is_vote(self):
        return self.slot[:1] == ("vote",)

    @property
    def is_proposal(self):
        """Of a valid message: whether it is its proposer's own yes, from outside the set."""
        is_own_yes = self.is_vote and self.slot[2] == self.author and self.body
        return is_own_yes and not self.slot[3] >> self.author & 1


def read_message(signed, roster):
    undecodable = Damaged("encoding")
    require(len(signed) <= 96 * 1024, undecodable)
    fields = unpack(signed[64:], undecodable)
    require(is_array(fields, 6), undecodable)
    game, round_number, head, author, slot, body = fields
    require(is_bin(game, 32) and is_number(round_number) and is_bin(head, 32), undecodable)
    require(is_number(author, 0, len(roster.keys) - 1), undecodable)
    require(is_array(slot) and len(slot) <= 4, undecodable)
    require(all(type(part) is str or is_number(part) for part in slot), undecodable)
    require(is_signed(b"message", roster.keys[author], signed), Damaged("signature"))
    ident = H(b"payload", signed[64:])
    return Message(game, round_number, head, author, tuple(slot), body, ident, len(signed))


def check_envelope(message, game):
    """The checks that come before the one for a second payload."""
    require(message.is_vote or message.round == game.round, Invalid("wrong-round"))
    require(message.slot == MOVE or message.size <= 256, Invalid("malformed"))


def check_aside(message, game):
    if message.is_vote:
        malformed, chairs = Invalid("malformed-vote"), len(game.seats)
        require(len(message.slot) == 4 and all(map(is_number, message.slot[1:])), malformed)
        _, _, proposer, mask = message.slot
        require(proposer < chairs and mask < 2**chairs and type(message.body) is bool, malformed)
    elif message.slot == FAREWELL:
        require(game.round == 0, Invalid("no-place"))
    else:
        require(message.slot in (COUNTERSIGN, OPEN) and game.is_over, Invalid("no-place"))
