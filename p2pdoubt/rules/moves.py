"""What one seat sees, and what it may do about it."""

from dataclasses import dataclass

from p2pdoubt.rules.cards import Cards, IllegalMove, Rank, rank_of, rank_plural, without
from p2pdoubt.rules.game import Game


@dataclass(frozen=True)
class Play:
    cards: Cards
    rank: Rank | None = None  # needed only when it is the player's to choose


@dataclass(frozen=True)
class Skip:
    pass


@dataclass(frozen=True)
class Doubt:
    play: int


@dataclass(frozen=True)
class Pass:
    play: int


Move = Play | Skip | Doubt | Pass


@dataclass(frozen=True)
class SeatView:
    """All that a person or a bot knows at one moment, apart from what it remembers."""

    seat: int
    game: Game
    hand: Cards  # sorted

    @property
    def most_cards(self) -> int:
        return min(self.game.rules.most_cards, len(self.hand))

    @property
    def may_skip(self) -> bool:
        rank = self.game.rank
        return self.game.rules.skip and rank is not None and not self.holding(rank)

    def holding(self, rank: Rank) -> Cards:
        return tuple(card for card in self.hand if rank_of(card) == rank)

    def after(self, move: Play | Skip) -> Game:
        """The game after my move. Raises IllegalMove if the rules or my hand forbid it."""
        if isinstance(move, Play):
            game = self.game.play(self.seat, len(move.cards), move.rank)
            without(self.hand, move.cards)
            return game
        game = self.game.skip(self.seat)
        if self.game.rank is not None and not self.may_skip:
            raise IllegalMove(f"You cannot skip while you hold {rank_plural(self.game.rank)}.")
        return game
