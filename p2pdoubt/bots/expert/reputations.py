"""What the shown cards prove about this table, against tricks that the networks never met.

They take a first claim of a rank for true and a repeat for false, so a player can claim a set with
junk and then play the real cards. And they go on telling a kind of lie that is always doubted.
"""

from collections import defaultdict
from collections.abc import Sequence

from p2pdoubt.bots.expert.habits import Rate
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import Doubted, GameEvent, LetGo, PickedUp, Played
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.moves import SeatView

_NEARLY_OUT = 4
_PRIOR_WEIGHT = 1.5  # in plays, and so little that one or two shown plays outweigh it
# What it expects of a stranger, and the rate past which it overrules the network.
_FIRST_CLAIMS_FALSE, _KNOWN_LIAR = 0.3, 0.65
_REPEATS_FALSE, _KNOWN_HONEST = 0.45, 0.4
_MY_PLAYS_DOUBTED, _WATCHED = 0.3, 0.45


class Reputations:
    def __init__(self) -> None:
        self._asked: Game | None = None  # as it stood at the latest claim
        self._first_claims: defaultdict[int, Rate] = defaultdict(Rate)  # lies, by seat
        self._repeats: defaultdict[int, Rate] = defaultdict(Rate)
        self._my_plays: defaultdict[tuple[bool, ...], Rate] = defaultdict(Rate)  # doubts, by kind

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if isinstance(event, Played):
            self._asked = view.game
        elif isinstance(event, Doubted | LetGo) and self._asked:
            *before, claim = self._asked.pile
            if claim.seat == view.seat:
                kind = _kind(claim.count, self._asked.counts[claim.seat], opens=not before)
                self._my_plays[kind].add(isinstance(event, Doubted))
            elif isinstance(event, Doubted):
                self._lies(claim, before).add(event.lied)
        elif isinstance(event, PickedUp) and event.plays:
            for place, play in enumerate(event.plays[:-1]):  # the last was shown to all
                self._lies(play, event.plays[:place]).add(is_lie(play.cards or (), play.rank))

    def lies_first(self, game: Game) -> bool:
        """The open claim is its player's first of the rank, and those have proved false."""
        *before, claim = game.pile
        rate = self._first_claims[claim.seat].guess(_FIRST_CLAIMS_FALSE, _PRIOR_WEIGHT)
        return not _is_repeat(claim, before) and rate > _KNOWN_LIAR

    def repeats_truly(self, game: Game) -> bool:
        """The open claim repeats one of its player's, and such repeats have proved true."""
        *before, claim = game.pile
        rate = self._repeats[claim.seat].guess(_REPEATS_FALSE, _PRIOR_WEIGHT)
        return _is_repeat(claim, before) and rate < _KNOWN_HONEST

    def watchfulness(self, view: SeatView, count: int) -> float:
        """How far the table's doubts of such plays of mine go beyond the ordinary, from 0."""
        kind = _kind(count, len(view.hand) - count, opens=not view.game.pile)
        return max(0.0, self._my_plays[kind].guess(_MY_PLAYS_DOUBTED, _PRIOR_WEIGHT) - _WATCHED)

    def _lies(self, claim: Played, before: Sequence[Played]) -> Rate:
        return (self._repeats if _is_repeat(claim, before) else self._first_claims)[claim.seat]


def _is_repeat(claim: Played, before: Sequence[Played]) -> bool:
    return any((play.seat, play.rank) == (claim.seat, claim.rank) for play in before)


def _kind(count: int, left: int, *, opens: bool) -> tuple[bool, ...]:
    return count > 1, left <= _NEARLY_OUT, opens
