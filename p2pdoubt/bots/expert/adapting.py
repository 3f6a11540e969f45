"""What the expert learns about its opponents during a game, to correct the networks.

The networks play well against the company that they were trained in, and shift too little for a
player with a fixed habit. Against one who doubts every pair and no single card, they would go on
lying in pairs, and pass where one false card would get by.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from p2pdoubt.bots.expert.habits import Rate
from p2pdoubt.bots.expert.odds import chance_of
from p2pdoubt.bots.sandbagging import ends_in_a_repeat, piles_shown
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import Doubted, GameEvent, LetGo, Played
from p2pdoubt.rules.moves import SeatView

_NEARLY_OUT = 4
_SMALL_PILE = 6
_BIG_PLAY = 3  # Plays of so many cards or more count as one size.

# These are the log odds that a stranger doubts a play, and that a stranger's claim is a lie.
_USUAL_DOUBTING = -0.8
_USUAL_LYING = -0.4
_FIRST_VARIANCE = 0.7  # A trait's weight is this uncertain before it has been seen.
_LEAST_INFORMATION = 0.1  # Even an outcome that was foreseen makes the weights this much surer.

_PRIOR_PLAYS = 1.5  # The prior weighs so few plays that one or two real ones outweigh it.
_USUAL_SHARE = 0.3  # Strangers are expected to doubt this share of plays.
_WATCHED_SHARE = 0.45  # A kind of play is watched once more than this share is doubted.

Traits = list[Hashable]


class Tendency:
    """A tendency is how the odds of something depend on the traits of a play.

    It is a Bayesian logistic regression, learnt one play at a time. Each trait has a weight, and a
    surprise moves most the weights that are least sure. So a habit is soon pinned on the trait that
    explains it, and carries over to other plays with that trait.
    """

    def __init__(self, usual_log_odds: float) -> None:
        self._usual_log_odds = usual_log_odds
        self._weights: dict[Hashable, float] = {}
        self._variances: dict[Hashable, float] = {}

    def excess(self, traits: Traits) -> float:
        """Returns how far the log odds for such a play are above the usual, or below."""
        return sum(self._weights.get(trait, 0.0) for trait in traits)

    def learn(self, traits: Traits, happened: bool) -> None:
        expected = chance_of(self._usual_log_odds + self.excess(traits))
        information = max(expected * (1 - expected), _LEAST_INFORMATION)
        variances = [self._variances.get(trait, _FIRST_VARIANCE) for trait in traits]
        damping = 1 + information * sum(variances)
        for trait, variance in zip(traits, variances, strict=True):
            gain = variance / damping
            self._weights[trait] = self._weights.get(trait, 0.0) + gain * (happened - expected)
            self._variances[trait] = variance * (1 - gain * information)


class Reputations:
    """Reputations say which of my plays this table doubts, and which claims of each seat are lies.

    They are learnt only where the rank stays the same. There a player may always pass, so every
    lie is a choice, and the play that is let go last takes the lead.
    """

    def __init__(self) -> None:
        self._doubting = Tendency(_USUAL_DOUBTING)
        self._lying = Tendency(_USUAL_LYING)
        self._my_open_play: Traits = []

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if view.game.rules.ranks != "same":
            return
        if isinstance(event, Played):
            self._my_open_play = []
            # A last play is always doubted, so it shows no habit.
            if event.seat == view.seat and view.hand:
                pile_before = view.game.pile_size - event.count
                self._my_open_play = _traits_of_my_play(event.count, len(view.hand), pile_before)
        elif isinstance(event, Doubted | LetGo) and self._my_open_play:
            self._doubting.learn(self._my_open_play, isinstance(event, Doubted))
        for pile, cards in piles_shown(event, view):
            self._lying.learn(_traits_of_claim(pile), is_lie(cards, pile[-1].rank))

    def excess_doubting(self, view: SeatView, count: int) -> float:
        """Returns, in log odds, how much more than usual a play of so many cards is doubted."""
        traits = _traits_of_my_play(count, len(view.hand) - count, view.game.pile_size)
        return self._doubting.excess(traits)

    def excess_lying(self, view: SeatView) -> float:
        """Returns, in log odds, how much more than usual a claim like the open one is a lie."""
        return self._lying.excess(_traits_of_claim(view.game.pile))


def _traits_of_my_play(count: int, cards_left: int, pile_before: int) -> Traits:
    size = min(count, _BIG_PLAY)
    return [
        "any play",
        ("size", size),
        ("size and small pile", size, pile_before + count <= _SMALL_PILE),
        ("size and opening", size, pile_before == 0),
        ("size and nearly out", size, cards_left <= _NEARLY_OUT),
        ("nearly out", cards_left <= _NEARLY_OUT),
    ]


def _traits_of_claim(pile: Sequence[Played]) -> Traits:
    """Returns the traits of the pile's last claim. Each names its seat, so no two seats mix."""
    claim = pile[-1]
    size = min(claim.count, _BIG_PLAY)
    if len(pile) == 1:
        role = "opens"
    elif ends_in_a_repeat(pile):
        role = "repeats"
    else:
        role = "follows"
    return [(claim.seat,), (claim.seat, size), (claim.seat, role), (claim.seat, size, role)]


class Watchfulness:
    """Watchfulness finds the kinds of my plays that this table always doubts, under any rules."""

    def __init__(self) -> None:
        self._doubted_by_kind: defaultdict[tuple[bool, ...], Rate] = defaultdict(Rate)
        self._rate_for_my_open_play: Rate | None = None

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if isinstance(event, Played):
            self._rate_for_my_open_play = None
            if event.seat == view.seat:
                kind = _kind(event.count, len(view.hand), opens=len(view.game.pile) == 1)
                self._rate_for_my_open_play = self._doubted_by_kind[kind]
        elif isinstance(event, Doubted | LetGo) and self._rate_for_my_open_play:
            self._rate_for_my_open_play.add(isinstance(event, Doubted))

    def of(self, view: SeatView, count: int) -> float:
        """Returns how far the doubts of a play of so many cards go beyond the ordinary, from 0."""
        kind = _kind(count, len(view.hand) - count, opens=not view.game.pile)
        share = self._doubted_by_kind[kind].guess(_USUAL_SHARE, _PRIOR_PLAYS)
        return max(0.0, share - _WATCHED_SHARE)


def _kind(count: int, left: int, *, opens: bool) -> tuple[bool, ...]:
    return count > 1, left <= _NEARLY_OUT, opens
