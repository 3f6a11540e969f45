"""All that is public about a game: the rules' Game, and the face-down cards behind its counts.

After the deal every card is encrypted to exactly one seat: its holder, or for a card in the pile
the seat that played it. So that seat alone can read it, and can prove what it is with no help.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto import group
from p2pdoubt.protocol.crypto.elgamal import Deck
from p2pdoubt.protocol.crypto.group import Point
from p2pdoubt.rules.cards import Cards
from p2pdoubt.rules.events import GameEvent
from p2pdoubt.rules.game import Game, Phase

_STAGE_OF = {
    Phase.LEAD: Stage.LEAD,
    Phase.PLAY: Stage.PLAY,
    Phase.CALL: Stage.CALL,
    Phase.SHOW: Stage.SHOW,
    Phase.PICKUP: Stage.HAND_OVER,
    Phase.OVER: Stage.OVER,
}


@dataclass(frozen=True, slots=True)
class PokerState:
    """What every laptop and spectator knows after some round. It never changes."""

    game_id: bytes
    game: Game
    resigning: bool = True  # False reads a record of the first release, which had no such move
    stage: Stage = Stage.COMMIT
    events: tuple[GameEvent, ...] = ()  # of the step that led here
    # The deal:
    deal_number: int = 0  # a removal before the cards are out starts another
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
    hiders: tuple[int, ...] = ()  # who must shuffle their hand before the next play

    @property
    def remaining(self) -> tuple[int, ...]:
        return self.game.remaining

    @property
    def latest_play(self) -> Deck:
        """The face-down cards that may be doubted."""
        return self.pile[self.game.pile[-1].play]

    def following(self, game: Game) -> Self:
        """This state with the rules one step on, and with the round that is then due."""
        hiding = self.hiders and game.phase is Phase.PLAY
        return replace(
            self,
            game=game,
            stage=Stage.HIDE if hiding else _STAGE_OF[game.phase],
            events=self.events + game.events,
            # Plays that were taken, cleared or removed are dropped, and nobody need read them.
            pile={play.play: self.pile[play.play] for play in game.pile},
        )

    def hiding(self, seats: tuple[int, ...]) -> Self:
        """This state with these seats due to shuffle, since others know where a card of theirs is.

        A hand of one card is left out, because no shuffle can hide it.
        """
        return replace(self, hiders=tuple(seat for seat in seats if len(self.hands[seat]) > 1))
