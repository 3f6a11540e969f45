"""The public state of a game under its cryptography: who must speak, and what follows.

One referee judges my messages, my peers' and a record's, from public data alone. It is immutable,
so the ledger keeps one for each head. After the deal every card is encrypted to exactly one seat:
its holder, or for a card in the pile the seat that played it.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from p2pdoubt.api.views import Stage
from p2pdoubt.crypto import elgamal, group
from p2pdoubt.crypto.elgamal import Sealed
from p2pdoubt.crypto.group import Point
from p2pdoubt.crypto.shuffle import Shuffle, Shuffler
from p2pdoubt.crypto.transcript import digest
from p2pdoubt.poker import checks
from p2pdoubt.poker.words import check_words
from p2pdoubt.rules.cards import Cards, new_deck
from p2pdoubt.rules.events import GameEvent, Played
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.wire.messages import Message

Deck = tuple[Sealed, ...]

DEALING = (Stage.COMMIT, Stage.REVEAL, Stage.SHUFFLE, Stage.PROVE, Stage.DEAL)
_STAGE_OF = {
    Phase.LEAD: Stage.LEAD,
    Phase.PLAY: Stage.PLAY,
    Phase.CALL: Stage.CALL,
    Phase.SHOW: Stage.SHOW,
    Phase.PICKUP: Stage.HAND_OVER,
    Phase.OVER: Stage.OVER,
}


@dataclass(frozen=True, slots=True)
class Referee:
    game_id: bytes
    game: Game
    stage: Stage = Stage.COMMIT
    events: tuple[GameEvent, ...] = ()  # of the step that led here
    # The deal:
    deal_number: int = 0
    commitments: Mapping[int, bytes] = field(default_factory=dict)
    keys: Mapping[int, Point] = field(default_factory=dict)
    orders: Mapping[int, Point] = field(default_factory=dict)  # commitments to permutations
    joint_key: Point = group.IDENTITY
    dealer: int | None = None
    words: str = ""
    decks: tuple[Deck, ...] = ()  # the opening deck, then the deck after each shuffle
    # The play:
    hands: Mapping[int, Deck] = field(default_factory=dict)
    pile: Mapping[int, Deck] = field(default_factory=dict)  # by play number
    shown: Cards = ()  # the latest play, face up
    hiders: tuple[int, ...] = ()

    @property
    def remaining(self) -> tuple[int, ...]:
        return self.game.remaining

    @property
    def authors(self) -> tuple[int, ...]:
        match self.stage:
            case Stage.SHUFFLE:
                return (self.remaining[len(self.decks) - 1],)
            case Stage.PLAY:
                return (self.game.turn,)
            case Stage.CALL:
                return tuple(sorted(self.game.callers))
            case Stage.SHOW:
                return (self.game.pile[-1].seat,)
            case Stage.HAND_OVER:
                return tuple(sorted({p.seat for p in self.game.pile[:-1]} - {self.picker}))
            case Stage.HIDE:
                return self.hiders
            case Stage.OVER:
                return ()
        return self.remaining

    @property
    def picker(self) -> int:
        return -1 if self.game.picker is None else self.game.picker

    @property
    def face_up_deck(self) -> Cards:
        return new_deck(self.game.rules.deck_count)

    def commitment(self, seat: int, key: Point, nonce: bytes, order: Point) -> bytes:
        return digest("commit", self.game_id, bytes([self.deal_number, seat]), key, nonce, order)

    def shuffle_by(self, seat: int) -> Shuffle:
        turn = self.remaining.index(seat)
        before, after = self.decks[turn : turn + 2]
        face_up = self.face_up_deck if turn == 0 else None
        return Shuffle(self.joint_key, self.orders[seat], before, after, face_up)

    def dealt_to_others(self, seat: int) -> Deck:
        return tuple(card for card, holder in self._dealt() if holder != seat)

    def face_down_plays(self, seat: int) -> list[Played]:
        return [play for play in self.game.pile[:-1] if play.seat == seat]

    def to_hand_over(self, seat: int) -> Deck:
        return tuple(card for play in self.face_down_plays(seat) for card in self.pile[play.play])

    def read(self, message: Message, own: Shuffler | None) -> Any:
        return checks.read(self, message, own)

    def advance(self, said: Mapping[int, Any]) -> Self:
        """`said` is what `read` made of each author's message."""
        state = replace(self, events=())
        author = self.authors[0]
        match self.stage:
            case Stage.COMMIT:
                return replace(state, stage=Stage.REVEAL, commitments=dict(said))
            case Stage.REVEAL:
                return state._revealed(said)
            case Stage.SHUFFLE:
                stage = Stage.PROVE if author == self.remaining[-1] else Stage.SHUFFLE
                return replace(state, stage=stage, decks=(*self.decks, said[author]))
            case Stage.PROVE:
                checks.check_together(said, checks.REASONS["prove"])
                return replace(state, stage=Stage.DEAL)
            case Stage.DEAL:
                checks.check_together({s: said[s][1] for s in said}, checks.REASONS["deal"])
                return state._deal({seat: shares for seat, (shares, _) in said.items()})
            case Stage.LEAD:
                holders = tuple(seat for seat in self.authors if said[seat])
                return replace(state, hiders=holders)._with(self.game.lead(holders))
            case Stage.PLAY:
                return state._played(author, *said[author])
            case Stage.CALL:
                return state._with(self.game.call([seat for seat in said if said[seat]]))
            case Stage.SHOW:
                return replace(state, shown=said[author])._with(self.game.show(said[author]))
            case Stage.HAND_OVER:
                return state._handed_over(said)
        return replace(state, stage=Stage.PLAY, hands={**self.hands, **said}, hiders=())

    def without(self, seats: Collection[int]) -> Self:
        if not seats:
            return replace(self, events=())
        game = self.game.remove(seats)
        if self.stage in DEALING:
            stage = Stage.OVER if game.phase is Phase.OVER else Stage.COMMIT
            return type(self)(self.game_id, game, stage, game.events, self.deal_number + 1)
        return replace(
            self,
            events=(),
            hands={seat: () if seat in seats else hand for seat, hand in self.hands.items()},
            pile={play.play: self.pile[play.play] for play in game.pile},
            hiders=tuple(seat for seat in self.hiders if seat not in seats),
        )._with(game)

    def _with(self, game: Game) -> Self:
        hiding = self.hiders and game.phase is Phase.PLAY
        stage = Stage.HIDE if hiding else _STAGE_OF[game.phase]
        state = replace(self, game=game, stage=stage, events=self.events + game.events)
        return state._handed_over({}) if stage is Stage.HAND_OVER and not state.authors else state

    def _revealed(self, said: Mapping[int, tuple[Point, bytes, Point]]) -> Self:
        keys = {seat: said[seat][0] for seat in self.remaining}
        joint_key = group.total(keys.values())
        # From the nonces, not from a head: the last to reveal could steer a head.
        seed = digest("table", self.game_id, *(said[seat][1] for seat in self.remaining))
        return replace(
            self,
            stage=Stage.SHUFFLE,
            keys=keys,
            orders={seat: said[seat][2] for seat in self.remaining},
            joint_key=joint_key,
            words=check_words(seed),
            dealer=self.remaining[int.from_bytes(seed[4:], "big") % len(self.remaining)],
            decks=(tuple(elgamal.turn_down(card, joint_key) for card in self.face_up_deck),),
        )

    def _dealt(self) -> list[tuple[Sealed, int]]:
        return list(zip(self.decks[-1], self.game.holders(self.dealer or 0), strict=True))

    def _deal(self, shares: Mapping[int, list[Point]]) -> Self:
        unused = {seat: iter(points) for seat, points in shares.items()}
        hands: dict[int, Deck] = dict.fromkeys(self.remaining, ())
        for card, holder in self._dealt():
            others = group.total(next(unused[seat]) for seat in self.remaining if seat != holder)
            hands[holder] += (Sealed(card.a, group.subtract(card.b, others)),)
        return replace(self, hands=hands, decks=())._with(self.game.deal(self.dealer or 0))

    def _played(self, seat: int, game: Game, positions: tuple[int, ...]) -> Self:
        if not positions:
            return self._with(game)
        hand = self.hands[seat]
        kept = tuple(card for at, card in enumerate(hand) if at not in positions)
        pile = {**self.pile, game.plays: tuple(hand[at] for at in positions)}
        return replace(self, hands={**self.hands, seat: kept}, pile=pile)._with(game)

    def _handed_over(self, said: Mapping[int, Deck]) -> Self:
        """The pile joins the picker's hand in the order played."""
        picker = self.picker
        handed = {seat: iter(cards) for seat, cards in said.items()}
        hand = self.hands[picker]
        for play in self.game.pile[:-1]:
            cards = self.pile[play.play]
            hand += cards if play.seat == picker else tuple(next(handed[play.seat]) for _ in cards)
        hand += tuple(elgamal.turn_down(card, self.keys[picker]) for card in self.shown)
        # A hand of one card was just shown, and no shuffle could hide it.
        hiders = (picker,) if len(hand) > 1 else ()
        state = replace(self, hands={**self.hands, picker: hand}, pile={}, hiders=hiders)
        return state._with(self.game.pick_up())
