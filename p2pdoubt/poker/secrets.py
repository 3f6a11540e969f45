"""One seat's secrets. It makes that seat's messages and reads its cards, and nothing else does."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from p2pdoubt.api.views import Stage
from p2pdoubt.crypto import claims, elgamal, group
from p2pdoubt.crypto import entropy as draw
from p2pdoubt.crypto.elgamal import Sealed
from p2pdoubt.crypto.entropy import Entropy
from p2pdoubt.crypto.group import Point, Scalar
from p2pdoubt.crypto.shuffle import Owner, Shuffle, Shuffler
from p2pdoubt.crypto.signing import Signer
from p2pdoubt.poker.referee import Referee
from p2pdoubt.rules.cards import ACE_OF_SPADES, Cards, cards_of
from p2pdoubt.rules.events import GameEvent, PickedUp, Played
from p2pdoubt.rules.moves import Play, SeatView, Skip

Body = list[object]

_FACES_REMEMBERED = 1024


class Eyes:
    """Reads the cards that are under one key: mine, or those of a seat that opened."""

    def __init__(self, secret: Scalar) -> None:
        self.secret = secret
        self._faces: dict[Sealed, int] = {}

    def read(self, cards: Iterable[Sealed]) -> Cards:
        if len(self._faces) > _FACES_REMEMBERED:
            self._faces.clear()
        return tuple(map(self._face, cards))

    def note(self, cards: Iterable[Sealed], faces: Iterable[int]) -> None:
        self._faces.update(zip(cards, faces, strict=True))

    def hand(self, state: Referee, seat: int) -> Cards:
        return tuple(sorted(self.read(state.hands.get(seat, ()))))

    def played(self, state: Referee, play: Played) -> Played:
        return replace(play, cards=tuple(sorted(self.read(state.pile[play.play]))))

    def _face(self, card: Sealed) -> int:
        if card not in self._faces:
            self._faces[card] = elgamal.peek(card, self.secret)
        return self._faces[card]


@dataclass
class _Deal:
    """The secrets of one deal. A removal before the cards are out starts another."""

    entropy: Entropy
    size: int

    def __post_init__(self) -> None:
        self.eyes = Eyes(draw.scalar(self.entropy))
        self.key = group.multiply(self.eyes.secret)
        self.nonce = self.entropy(32)
        self.shuffler = Shuffler.draw(self.entropy, self.size)
        self.coin = draw.below(self.entropy, 2)
        self.masks: list[Sealed] = []

    @cached_property
    def order(self) -> Point:
        return self.shuffler.commitment()


class Secrets:
    def __init__(self, index: int, signer: Signer, card_seed: bytes, entropy: Entropy) -> None:
        """All that must be the same after a crash comes from `card_seed`; the rest is fresh."""
        self.index = index
        self.signer = signer
        self._card_seed = card_seed
        self._entropy = entropy
        self._deals: dict[int, _Deal] = {}

    def secret(self, state: Referee) -> Scalar:
        return self._deal(state).eyes.secret

    def shuffler(self, state: Referee) -> Shuffler:
        return self._deal(state).shuffler

    def view(self, state: Referee) -> SeatView:
        return SeatView(self.index, state.game, self._deal(state).eyes.hand(state, self.index))

    def sees(self, event: GameEvent, before: Referee, after: Referee) -> GameEvent:
        """The event with what this seat alone knows of it."""
        eyes = self._deal(after).eyes
        if isinstance(event, Played) and event.seat == self.index:
            return eyes.played(after, event)
        if isinstance(event, PickedUp) and event.picker == self.index:
            taken = iter(eyes.read(after.hands[self.index][-event.count :]))
            shown = before.game.pile[-1]
            pile = [p for p in before.game.pile if p.seat in after.remaining or p is shown]
            plays = (
                replace(p, cards=tuple(sorted(next(taken) for _ in range(p.count)))) for p in pile
            )
            return replace(event, plays=tuple(plays))
        return event

    def prepare(self, state: Referee) -> None:
        """Does the costly half of my shuffle while others shuffle: it needs no deck."""
        deal = self._deal(state)
        if state.stage is Stage.SHUFFLE and not deal.masks:
            deal.masks = [elgamal.mask(r, state.joint_key) for r in deal.shuffler.randomness]

    def answer(self, state: Referee, context: bytes) -> Body:
        """My message for any round that needs no decision: all but play and call."""
        deal, entropy = self._deal(state), self._entropy
        key, secret, kind = deal.key, deal.eyes.secret, state.stage.value
        match state.stage:
            case Stage.COMMIT:
                return [kind, state.commitment(self.index, key, deal.nonce, deal.order)]
            case Stage.REVEAL:
                proof = claims.OwnsKey(key).prove(context, secret, entropy)
                return [kind, key, deal.nonce, deal.order, proof]
            case Stage.SHUFFLE:
                self.prepare(state)
                return [kind, elgamal.pack(deal.shuffler.apply(state.decks[-1], deal.masks))]
            case Stage.PROVE:
                return [kind, state.shuffle_by(self.index).prove(context, deal.shuffler, entropy)]
            case Stage.DEAL:
                cards = state.dealt_to_others(self.index)
                shares = [group.multiply(secret, card.a) for card in cards]
                proof = claims.Shares(key, cards, shares).prove(context, secret, entropy)
                return [kind, b"".join(shares), proof]
            case Stage.LEAD:
                return [kind, *self._lead(state, context)]
            case Stage.SHOW:
                cards = state.pile[state.game.plays]
                faces = deal.eyes.read(cards)
                return [
                    kind,
                    faces,
                    claims.Shows(key, cards, faces).prove(context, secret, entropy),
                ]
            case Stage.HAND_OVER:
                return [kind, *self._hand_over(state, context)]
            case Stage.HIDE:
                return [kind, *self._hide(state, context)]
        raise ValueError(f"the {kind} round needs a decision")

    def move(self, state: Referee, context: bytes, move: Play | Skip) -> Body:
        """My message for a move that the rules allow."""
        if isinstance(move, Skip):
            return ["skip", self._prove_lack(state, context, cards_of(state.game.rank or 0))]
        held = self._deal(state).eyes.read(state.hands[self.index])
        # Of two identical cards one is taken at random, or its position would tell.
        unused = draw.permutation(self._entropy, len(held))
        positions = []
        for card in move.cards:
            positions.append(next(at for at in unused if held[at] == card))
            unused.remove(positions[-1])
        return ["play", sorted(positions), state.game.rank if move.rank is None else move.rank]

    def _deal(self, state: Referee) -> _Deal:
        number = state.deal_number
        if number not in self._deals:
            entropy = draw.derived(self._card_seed, state.game_id, bytes([number, self.index]))
            self._deals[number] = _Deal(entropy, len(state.face_up_deck))
        return self._deals[number]

    def _lead(self, state: Referee, context: bytes) -> Body:
        deal, hand = self._deal(state), state.hands[self.index]
        held = deal.eyes.read(hand)
        if ACE_OF_SPADES not in held:
            return [None, self._prove_lack(state, context, [ACE_OF_SPADES])]
        # With both aces, naming always the first would say that none lies before it.
        # The coin is tossed once a deal, or a restarted round would show the other.
        aces = [at for at, card in enumerate(held) if card == ACE_OF_SPADES]
        at = aces[deal.coin % len(aces)]
        claim = claims.Shows(deal.key, [hand[at]], [ACE_OF_SPADES])
        return [at, claim.prove(context, deal.eyes.secret, self._entropy)]

    def _prove_lack(self, state: Referee, context: bytes, faces: Iterable[int]) -> bytes:
        deal, hand = self._deal(state), state.hands[self.index]
        claim = claims.Lacks(deal.key, hand, list(faces))
        return claim.prove(context, deal.eyes.secret, deal.eyes.read(hand), self._entropy)

    def _hand_over(self, state: Referee, context: bytes) -> Body:
        deal, picker_key = self._deal(state), state.keys[state.picker]
        before = state.to_hand_over(self.index)
        randomness = draw.scalars(self._entropy, len(before))
        masks = (elgamal.mask(r, picker_key) for r in randomness)
        after = [
            Sealed(mask.a, group.add(mask.b, elgamal.face(card)))
            for card, mask in zip(deal.eyes.read(before), masks, strict=True)
        ]
        claim = claims.HandsOver(deal.key, picker_key, before, after)
        proof = claim.prove(context, deal.eyes.secret, randomness, self._entropy)
        return [elgamal.pack(after), proof]

    def _hide(self, state: Referee, context: bytes) -> Body:
        deal, hand = self._deal(state), state.hands[self.index]
        shuffler = Shuffler.draw(self._entropy, len(hand))
        masks = (elgamal.own_mask(r, deal.eyes.secret) for r in shuffler.randomness)
        after, held = shuffler.apply(hand, masks), deal.eyes.read(hand)
        owner = Owner(deal.eyes.secret, [held[old] for old in shuffler.order])
        deal.eyes.note(after, owner.faces)
        claim = Shuffle(deal.key, shuffler.commitment(), hand, after)
        return [
            claim.commitment,
            elgamal.pack(after),
            claim.prove(context, shuffler, self._entropy, owner),
        ]
