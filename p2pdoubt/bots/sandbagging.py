"""A sandbagger is a player who holds true cards back, where the rank stays the same.

Every level takes a first claim of a rank for true and a repeat for false. So a player can claim a
set with junk, and then play the real cards.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from p2pdoubt.bots.hands import cards_seen
from p2pdoubt.rules.cards import Cards, rank_of
from p2pdoubt.rules.events import Doubted, GameEvent, PickedUp, Played
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.moves import SeatView

_DOUBTFUL = 3  # One plain play undoes so many signs, since anyone sandbags now and then.


class Sandbaggers:
    def __init__(self, signs_needed: int) -> None:
        self._signs_needed = signs_needed
        self._signs: Counter[int] = Counter()  # Each seat has its signs for, less those against.

    def observe(self, event: GameEvent, view: SeatView) -> None:
        for pile, cards in piles_shown(event, view):
            self._weigh(pile, cards)

    def expects_a_lie(self, game: Game) -> bool | None:
        """Says whether the open claim is a lie, or returns None unless a sandbagger made it."""
        if game.rules.ranks != "same" or self._signs[game.pile[-1].seat] < self._signs_needed:
            return None
        return not ends_in_a_repeat(game.pile)

    def _weigh(self, pile: Sequence[Played], cards: Cards) -> None:
        """Whoever follows may have had no choice, so only an opening or a repeat tells."""
        claim = pile[-1]
        is_repeat = ends_in_a_repeat(pile)
        has_the_rank = claim.rank in map(rank_of, cards)
        if is_repeat or len(pile) == 1:
            if has_the_rank == is_repeat:
                self._signs[claim.seat] += 1
            else:
                self._signs[claim.seat] -= _DOUBTFUL


def piles_shown(event: GameEvent, view: SeatView) -> Iterator[tuple[Sequence[Played], Cards]]:
    """Yields each play that the event shows to this seat: the pile up to it, and its cards."""
    if isinstance(event, Doubted) and view.game.pile:
        yield view.game.pile, event.cards
    elif isinstance(event, PickedUp) and event.plays:
        # The last play is left out, because the doubt has already shown it.
        for count, play in enumerate(event.plays[:-1], start=1):
            yield event.plays[:count], cards_seen(play)


def ends_in_a_repeat(pile: Sequence[Played]) -> bool:
    *before, claim = pile
    return any((play.seat, play.rank) == (claim.seat, claim.rank) for play in before)
