"""Face-down cards: card c is the point (c+1)G, encrypted by ElGamal."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from p2pdoubt.protocol.crypto import group
from p2pdoubt.protocol.crypto.group import BASE, BadProof, Point, Scalar

_FACES = 54  # with the jokers


class Sealed(NamedTuple):
    """A face-down card: the pair (rG, M + rX), for the face M under the key X."""

    a: Point
    b: Point

    def plus(self, mask: "Sealed") -> "Sealed":
        return Sealed(group.add(self.a, mask.a), group.add(self.b, mask.b))


Deck = tuple[Sealed, ...]


def face_scalar(card: int) -> Scalar:
    return card + 1


@cache
def face(card: int) -> Point:
    return group.multiply(face_scalar(card))


@cache
def _cards_by_face() -> dict[Point, int]:
    return {face(card): card for card in range(_FACES)}


def turn_down(card: int, key: Point) -> Sealed:
    """A known card put under a key with no randomness. It hides nothing until it is shuffled."""
    return Sealed(BASE, group.add(face(card), key))


def mask(r: Scalar, key: Point) -> Sealed:
    """An encryption of nothing: added to a card, it gives the same card a new look."""
    return Sealed(group.multiply(r), group.multiply(r, key))


def masks(randomness: Sequence[Scalar], key: Point) -> list[Sealed]:
    return group.spread(lambda r: mask(r, key), randomness)


def own_mask(r: Scalar, secret: Scalar) -> Sealed:
    """The same as `mask`, but five times as fast, for the owner of the key."""
    return Sealed(group.multiply(r), group.multiply(r * secret))


def shares(cards: Sequence[Sealed], secret: Scalar) -> tuple[Point, ...]:
    """What this key adds to each card's B. Subtracting it takes this key's lock off."""
    return tuple(group.spread(lambda card: group.multiply(secret, card.a), cards))


def peek(sealed: Sealed, secret: Scalar) -> int:
    """The card's face, for the owner of the one key that it is under."""
    card = _cards_by_face().get(group.subtract(sealed.b, group.multiply(secret, sealed.a)))
    if card is None:
        raise BadProof("the key does not open the card")
    return card


def pack(cards: Iterable[Sealed]) -> bytes:
    return b"".join(points_of(cards))


def points_of(cards: Iterable[Sealed]) -> tuple[Point, ...]:
    return tuple(chain.from_iterable(cards))


def pair_up(points: Sequence[Point]) -> Deck:
    return tuple(map(Sealed, points[::2], points[1::2]))
