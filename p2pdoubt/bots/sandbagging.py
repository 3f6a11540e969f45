"""Who holds true cards back, where the rank stays the same.

Every level takes a first claim of a rank for true and a repeat for false. So a player can claim a
set with junk, and then play the real cards.
"""

from collections import Counter
from collections.abc import Sequence

from p2pdoubt.rules.cards import rank_of
from p2pdoubt.rules.events import Doubted, GameEvent, PickedUp, Played
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.moves import SeatView

_DOUBTFUL = 3  # the signs that one plain play undoes, since anyone does this now and then


class Sandbaggers:
    def __init__(self, signs_needed: int) -> None:
        self._signs_needed = signs_needed
        self._signs: Counter[int] = Counter()  # by seat: those for it, less those against

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if isinstance(event, Doubted) and view.game.pile:
            self._weigh(view.game.pile, event.cards)
        elif isinstance(event, PickedUp) and event.plays:
            for count in range(1, len(event.plays)):  # the last was shown to all
                self._weigh(event.plays[:count], event.plays[count - 1].cards or ())

    def expects_a_lie(self, game: Game) -> bool | None:
        """Of the open claim. None unless its player is known for this."""
        if game.rules.ranks != "same" or self._signs[game.pile[-1].seat] < self._signs_needed:
            return None
        return not _ends_in_a_repeat(game.pile)

    def _weigh(self, pile: Sequence[Played], cards: Sequence[int]) -> None:
        """Whoever follows may have had no choice, so only an opening or a repeat tells."""
        claim = pile[-1]
        is_repeat, has_the_rank = _ends_in_a_repeat(pile), claim.rank in map(rank_of, cards)
        if is_repeat or len(pile) == 1:
            self._signs[claim.seat] += 1 if has_the_rank == is_repeat else -_DOUBTFUL


def _ends_in_a_repeat(pile: Sequence[Played]) -> bool:
    *before, claim = pile
    return any((play.seat, play.rank) == (claim.seat, claim.rank) for play in before)
