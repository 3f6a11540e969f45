"""What one seat sees, and what it may do about it."""

from dataclasses import dataclass

from p2pdoubt.rules.cards import WILD, Cards, IllegalMove, Rank, rank_of, rank_plural, without
from p2pdoubt.rules.game import Game


@dataclass(frozen=True)
class Play:
    """Puts these cards face down, and claims that they are all of one rank."""

    cards: Cards
    rank: Rank | None = None  # needed only when it is the player's to choose


@dataclass(frozen=True)
class Skip:
    """Plays nothing: a proven skip, or where the rank stays the same, a pass."""


@dataclass(frozen=True)
class Resign:
    """Gives up on my turn: I take the last free place, and stay at the table."""


@dataclass(frozen=True)
class Doubt:
    """Doubts the play that has this number."""

    play: int


@dataclass(frozen=True)
class Pass:
    """Lets that play go undoubted. To pass a turn is to Skip."""

    play: int


Move = Play | Skip | Doubt | Pass  # all that a bot chooses from: only people resign
Turn = Play | Skip | Resign


@dataclass(frozen=True)
class SeatView:
    """All that a person or a bot knows at one moment, apart from what it remembers."""

    seat: int
    game: Game
    hand: Cards  # sorted

    @property
    def most_cards(self) -> int:
        return min(self.game.rules.largest_play, len(self.hand))

    @property
    def may_skip(self) -> bool:
        rank = self.game.rank
        rules = self.game.rules
        if rank is None:
            return False
        return rules.ranks == "same" or (rules.skip and not self.holding(rank))

    @property
    def jokers(self) -> Cards:
        return self.holding(WILD)

    def holding(self, rank: Rank) -> Cards:
        """My cards of exactly that rank, which leaves out the jokers."""
        return tuple(card for card in self.hand if rank_of(card) == rank)

    def plain_rank(self, cards: Cards) -> Rank | None:
        """The claim that goes without saying: the only one allowed, or the only true one."""
        if self.game.rank is not None:
            return self.game.rank
        ranks = {rank_of(card) for card in cards} - {WILD}
        if len(ranks) != 1:
            return None
        (rank,) = ranks
        return rank if rank in self.game.ranks else None

    def after(self, move: Turn) -> Game:
        """The game after my move. Raises IllegalMove if the rules or my hand forbid it."""
        if isinstance(move, Play):
            game = self.game.play(self.seat, len(move.cards), move.rank)
            without(self.hand, move.cards)  # raises unless I hold them
            return game
        if isinstance(move, Resign):
            return self.game.resign(self.seat)
        game = self.game.skip(self.seat)
        if self.game.rank is not None and not self.may_skip:
            raise IllegalMove(f"You cannot skip while you hold {rank_plural(self.game.rank)}.")
        return game
