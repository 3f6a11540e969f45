"""What one seat alone knows in a deal: its card key, its shuffle, and so its cards."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from p2pdoubt.protocol.crypto import elgamal, group
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.elgamal import Sealed
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.crypto.group import Point, Scalar
from p2pdoubt.protocol.crypto.shuffle import Shuffler
from p2pdoubt.protocol.poker.state import PokerState
from p2pdoubt.rules.cards import Cards
from p2pdoubt.rules.events import Played

_FACES_REMEMBERED = 1024


class CardReader:
    """Reads the cards that are under one key: mine, or those of a seat that opened."""

    def __init__(self, secret: Scalar) -> None:
        self.secret = secret
        self._faces: dict[Sealed, int] = {}

    def read(self, cards: Iterable[Sealed]) -> Cards:
        if len(self._faces) > _FACES_REMEMBERED:
            self._faces.clear()
        return tuple(map(self._face, cards))

    def note(self, cards: Iterable[Sealed], faces: Iterable[int]) -> None:
        """Remembers faces that are known already, to save decrypting them."""
        self._faces.update(zip(cards, faces, strict=True))

    def hand(self, state: PokerState, seat: int) -> Cards:
        return tuple(sorted(self.read(state.hands.get(seat, ()))))

    def played(self, state: PokerState, play: Played) -> Played:
        return replace(play, cards=tuple(sorted(self.read(state.pile[play.play]))))

    def _face(self, card: Sealed) -> int:
        if card not in self._faces:
            self._faces[card] = elgamal.peek(card, self.secret)
        return self._faces[card]


class Keys(CardReader):
    """My secrets for one deal: my card key, my nonce and my shuffle."""

    def __init__(self, seat: int, deck_size: int, seeded: Entropy, fresh: Entropy) -> None:
        """All that must be the same after a crash is drawn from `seeded`, and in this order."""
        super().__init__(draw.scalar(seeded))
        self.seat = seat
        self.key = group.multiply(self.secret)
        self.nonce = seeded(32)
        self.shuffler = Shuffler.draw(seeded, deck_size)
        self.coin = draw.below(seeded, 2)  # which ace of spades to show, if I hold two
        self.entropy = fresh
        self._masks: list[Sealed] = []

    @cached_property
    def order(self) -> Point:
        """My commitment to the permutation that I will shuffle by."""
        return self.shuffler.commitment()

    def masks(self, joint_key: Point) -> list[Sealed]:
        """The costly half of my shuffle. It needs no deck, so it is done while others shuffle."""
        if not self._masks:
            self._masks = elgamal.masks(self.shuffler.randomness, joint_key)
        return self._masks
