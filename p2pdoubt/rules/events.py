"""What happens in a game. Fields marked private are filled in only for the seat entitled."""

from dataclasses import dataclass

from p2pdoubt.rules.cards import Cards, Rank


@dataclass(frozen=True)
class Dealt:
    """The cards are dealt."""

    dealer: int


@dataclass(frozen=True)
class Led:
    """The holders of the ace of spades are proven, and `seat` starts. There may be none."""

    seat: int
    holders: tuple[int, ...]


@dataclass(frozen=True)
class Played:
    """A seat put `count` cards face down and claimed `rank`. `play` numbers the plays from 1."""

    play: int
    seat: int
    rank: Rank
    count: int
    cards: Cards | None = None  # private to the player


@dataclass(frozen=True)
class LetGo:
    """Nobody doubted that seat's play, so it stands."""

    play: int
    seat: int


@dataclass(frozen=True)
class DoubtRaised:
    """The doubt is settled on `by`; the cards are not shown yet. `late` doubted too."""

    play: int
    seat: int
    by: int
    late: tuple[int, ...]


@dataclass(frozen=True)
class Doubted:
    """The cards were shown. `pile` counts all that the picker is to take, these included.

    A seat removed before the hand-over takes its cards away, so PickedUp has the last word.
    """

    play: int
    seat: int
    rank: Rank
    by: int
    cards: Cards
    lied: bool
    picker: int
    pile: int


@dataclass(frozen=True)
class PickedUp:
    """The loser of a doubt took the pile."""

    picker: int
    count: int
    # Private to the picker: each play in the pile, oldest first, with its cards.
    plays: tuple[Played, ...] | None = None


@dataclass(frozen=True)
class Skipped:
    """A proven skip, or where the rank stays the same, a pass."""

    seat: int
    rank: Rank


@dataclass(frozen=True)
class Cleared:
    """All the others passed, so the pile left the game unseen."""

    count: int


@dataclass(frozen=True)
class Resigned:
    """The seat took the last free place. It keeps its hand, and only watches."""

    seat: int
    place: int


@dataclass(frozen=True)
class Out:
    """The seat's last play stood, so it has finished in that place."""

    seat: int
    place: int


@dataclass(frozen=True)
class Removed:
    """The table went on without this seat.

    `cards` counts those that left the game with it: its hand, and its face-down cards in the pile.
    """

    seat: int
    cards: int


GameEvent = (
    Dealt
    | Led
    | Played
    | LetGo
    | DoubtRaised
    | Doubted
    | PickedUp
    | Skipped
    | Cleared
    | Resigned
    | Out
    | Removed
)
