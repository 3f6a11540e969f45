"""Keeping track: what an attentive player in this seat could remember, and no more."""

from collections import Counter, defaultdict
from dataclasses import replace

from p2pdoubt.api.events import Event
from p2pdoubt.rules.cards import Card, Cards
from p2pdoubt.rules.events import Dealt, Doubted, PickedUp, Played
from p2pdoubt.rules.game import Game


class Tracker:
    """Remembers my own plays and the cards that were shown.

    It needs every event, even past ones.
    """

    def __init__(self) -> None:
        self._mine: dict[int, Cards] = {}  # by play
        self._took: defaultdict[int, Counter[Card]] = defaultdict(Counter)  # by seat

    def follow(self, event: Event | None) -> None:
        match event:
            case Dealt():
                self._mine.clear()
                self._took.clear()
            case Played(play, seat, _, _, cards) if cards:
                self._mine[play] = cards
                self._took[seat] -= Counter(cards)
            case Doubted(seat=seat, cards=cards, picker=picker):
                self._took[seat] -= Counter(cards)
                self._took[picker] += Counter(cards)
            case PickedUp(plays=plays) if plays:
                for played in plays[:-1]:  # The last play was shown, and is counted above.
                    self._took[played.seat] -= Counter(played.cards)

    def pile(self, game: Game) -> tuple[Played, ...]:
        """Gives the plays in the pile, oldest first. Only mine have their cards."""
        return tuple(replace(played, cards=self._mine.get(played.play)) for played in game.pile)

    def took(self, game: Game, me: int | None) -> dict[int, Cards]:
        """Gives the shown cards that each other player took, less those seen played since."""
        seats = (seat for seat in game.active if seat != me and self._took[seat])
        return {seat: tuple(sorted(self._took[seat].elements())) for seat in seats}
