"""Simple opponents to measure the bots against. They share no code with the bots."""

from dataclasses import dataclass

from p2pdoubt.rules.cards import DECK_SIZE, RANKS, WILD, cards_of, is_lie, rank_of
from p2pdoubt.rules.events import Dealt, Doubted, PickedUp, Played
from p2pdoubt.rules.moves import Play, Skip

PILE = "pile"


class Honest:
    """Plays all its cards of the rank, else the one card that it will need last.

    Doubts every last play, and every claim that its own hand disproves.
    """

    def __init__(self, rng):
        self.rng = rng

    def observe(self, event, view):
        pass

    def move(self, view):
        rank = rank_of(view.hand[0]) if view.game.rank is None else view.game.rank
        true = list(view.holding(rank))
        cards = self.choose(true, self.spare(view, rank))
        return Play(tuple(cards[: view.most_cards]), rank)

    def choose(self, true, spare):
        return true or spare[:1]

    def spare(self, view, rank):
        """The cards of other ranks, those needed last first."""
        step = len(view.game.active)
        due = [(rank + turn * step) % len(RANKS) for turn in range(len(RANKS))]
        others = (card for card in view.hand if rank_of(card) not in (rank, WILD))
        return sorted(others, key=lambda card: -due.index(rank_of(card)))

    def doubts(self, view):
        claim = view.game.claim
        return not view.game.counts[claim.seat] or self.disproves(claim, view) or self.hunch(view)

    def disproves(self, claim, view):
        return claim.count + len(view.holding(claim.rank)) > 4 * view.game.rules.deck_count

    def hunch(self, view):
        return False


class Counter(Honest):
    """Also remembers its own cards in the pile, the cards shown, and who took what.

    It keeps every place where each card of one deck can be, so it doubts only with proof.
    """

    def observe(self, event, view):
        match event:
            case Dealt():
                others = set(view.game.active) - {view.seat}
                self.places = [set(others) for _ in range(DECK_SIZE)]
                self.locate(view.hand, view.seat)
            case Played(cards=None):
                for places in self.places:
                    if event.seat in places:
                        places.add(PILE)
            case Played() | Doubted():
                self.locate(event.cards, PILE)
            case PickedUp():
                for places in self.places:
                    if PILE in places:
                        places.remove(PILE)
                        if event.picker != view.seat:
                            places.add(event.picker)
                self.locate(view.hand, view.seat)

    def locate(self, cards, place):
        for card in cards:
            self.places[card] = {place}

    def disproves(self, claim, view):
        possible = sum(claim.seat in self.places[card] for card in cards_of(claim.rank))
        return possible < claim.count


class Caller(Honest):
    """Honest, with a random doubt one time in ten."""

    def hunch(self, view):
        return self.rng.random() < 0.1


class Trusting(Honest):
    """Doubts last plays alone."""

    def disproves(self, claim, view):
        return False


class Jumpy(Honest):
    """Doubts one time in three."""

    def hunch(self, view):
        return self.rng.random() < 1 / 3


class Wary(Honest):
    """Doubts every claim of three or more cards."""

    def hunch(self, view):
        return view.game.claim.count >= 3


class Guard(Honest):
    """Doubts anyone who is left with three cards or fewer."""

    def hunch(self, view):
        return view.game.counts[view.game.claim.seat] <= 3


class Chaser(Honest):
    """Doubts whoever has the fewest cards, one time in three."""

    def hunch(self, view):
        game = view.game
        fewest = min(game.counts[seat] for seat in game.active)
        return game.counts[game.claim.seat] == fewest and self.rng.random() < 1 / 3


class Thrifty(Honest):
    """Doubts half the time while the pile has five cards or fewer."""

    def hunch(self, view):
        return view.game.pile_size <= 5 and self.rng.random() < 0.5


class Padder(Honest):
    """Adds one false card to half of its plays."""

    def choose(self, true, spare):
        extra = (not true) + (self.rng.random() < 0.5)
        return true + spare[:extra]


class Bluffer(Honest):
    """With no card of the rank, lies with one to three."""

    def choose(self, true, spare):
        return true or spare[: self.rng.randint(1, 3)]


class Careless(Honest):
    """Lies with any card, not the one that it will need last."""

    def choose(self, true, spare):
        return true or [self.rng.choice(spare)]


class Child(Careless):
    """Doubts a quarter of all plays at random, last plays too."""

    def doubts(self, view):
        return self.rng.random() < 0.25


class Collector(Honest):
    """Doubts any small pile whose ranks come round before it would be out anyway."""

    def __init__(self, rng, small=4):
        super().__init__(rng)
        self.small = small

    def move(self, view):
        rank = max(view.game.ranks, key=lambda rank: len(view.holding(rank)))
        true = view.holding(rank)
        spare = self.spare(view, rank)
        cards = (true or spare[:1]) if spare else true + view.jokers
        return Play(tuple(cards[: view.most_cards]), rank)

    def disproves(self, claim, view):
        rules = view.game.rules
        held = len(view.holding(claim.rank) + view.jokers)
        return claim.count + held > (6 if rules.jokers else 4) * rules.deck_count

    def hunch(self, view):
        game = view.game
        if game.pile_size > self.small * game.rules.deck_count:
            return False
        if game.rank is None:
            return all(view.holding(play.rank) for play in game.pile)
        rank, left, coming = game.rank + game.turns_before(view.seat), len(view.hand), set()
        while left > 0:
            coming.add(rank % len(RANKS))
            left -= max(1, len(view.holding(rank % len(RANKS))))
            rank += len(game.active)
        return all(play.rank in coming for play in game.pile)


class Sandbagger(Collector):
    """Claims a set with junk, plays the real cards next time, and doubts pairs."""

    def __init__(self, rng, doubted=(2,)):
        super().__init__(rng)
        self.doubted = doubted  # the sizes of play

    def move(self, view):
        game = view.game
        rank = max(game.ranks, key=lambda rank: len(view.holding(rank)))
        true = view.holding(rank)
        junk = [card for card in view.hand if card not in true + view.jokers]
        junk.sort(key=lambda card: len(view.holding(rank_of(card))))
        if not junk:
            return Play((true + view.jokers)[: view.most_cards], rank)
        if not true and view.may_skip:
            return Skip()
        claimed = any((play.seat, play.rank) == (view.seat, rank) for play in game.pile)
        cards = true if true and claimed else junk[: len(true) or 1]
        return Play(tuple(cards[: view.most_cards]), rank)

    def hunch(self, view):
        return view.game.claim.count in self.doubted


@dataclass(frozen=True)
class Trick:
    """The settings of a trickster."""

    set_size: int = 3  # It fakes a rank of which it holds at least so many.
    junk_size: int = 2  # It fakes with cards of ranks of which it holds at most so many.
    fake_size: int | None = None  # A fake has so many cards, or else as many as the set.
    fakes: float = 1.0  # This is the chance that it fakes when it can.
    doubted: tuple[int, ...] = (2,)  # It doubts plays of these sizes on a small pile.
    small_pile: int = 6
    whim: float = 0.0  # This is the chance that it doubts any other play.


class Trickster(Collector):
    """Fakes a set with junk, tells the truth on its next play, and doubts pairs on small piles."""

    def __init__(self, rng, **settings):
        super().__init__(rng)
        self.trick = Trick(**settings)
        self.just_faked = False

    def observe(self, event, view):
        if isinstance(event, Played) and event.seat == view.seat:
            self.just_faked = is_lie(event.cards, event.rank)

    def move(self, view):
        rank = max(view.game.ranks, key=lambda rank: len(view.holding(rank)))
        true = view.holding(rank)
        if fake := self.fake(view, rank):
            return Play(fake[: view.most_cards], rank)
        if true:
            return Play(true[: view.most_cards], rank)
        if view.jokers:
            return Play(view.jokers[:1], rank)
        if view.may_skip:
            return Skip()
        return Play(view.hand[:1], rank)

    def fake(self, view, rank):
        """Returns the junk to pass off as this rank, which is none if it does not fake now."""
        trick = self.trick
        held = len(view.holding(rank))
        if self.just_faked or held < trick.set_size or self.rng.random() >= trick.fakes:
            return ()

        def of_its_kind(card):
            return len(view.holding(rank_of(card)))

        others = sorted(self.spare(view, rank), key=of_its_kind)
        junk = [card for card in others if of_its_kind(card) <= trick.junk_size]
        count = trick.fake_size or held
        return tuple(junk[:count]) if len(junk) >= count else ()

    def hunch(self, view):
        game = view.game
        if game.claim.count in self.trick.doubted and game.pile_size <= self.trick.small_pile:
            return True
        return self.rng.random() < self.trick.whim


STYLES = {
    style.__name__.lower(): style
    for style in (
        *(Honest, Counter, Caller, Chaser),
        *(Guard, Trusting, Jumpy, Wary, Thrifty, Padder, Bluffer, Careless),
    )
}
