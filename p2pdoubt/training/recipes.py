"""A recipe is a strategy that a person could follow. A search finds those that do best."""

import random
from typing import Any

from p2pdoubt.bots.hands import (
    CYCLE,
    copies,
    false_cards,
    loneliest,
    most_true,
    needed_last,
    ranks_due,
    round_step,
    tally,
)
from p2pdoubt.rules.cards import WILD, Card, Rank, rank_of
from p2pdoubt.rules.events import Cleared, Doubted, GameEvent, PickedUp, Played
from p2pdoubt.rules.moves import Play, SeatView, Skip

Recipe = dict[str, Any]

# Each rule has these choices. The first of each makes an honest player who doubts only with proof.
CHOICES: dict[str, tuple[Any, ...]] = {
    "discard": ("needed last", "loneliest", "any"),
    "name": ("commonest", "quickest way out", "rarest"),
    "pad": (0.0, 0.15, 0.4, 1.0),  # With this chance it adds a false card to true ones.
    "bluff": (0.0, 0.3, 1.0),  # With this chance it adds a false card to a lie that it must tell.
    "up to cards": (2, 3, 4),  # It adds a card only to make a play of no more than this.
    "up to pile": (99, 8, 3),  # It adds a card only on a pile of no more than this.
    "only if useful": (False, True),  # It adds a card only if that shortens the way out.
    "skip": (1.0, 0.7, 0.0),  # With this chance it skips or passes when it has no true card.
    "proof": ("hand", "own plays", "counting", "none"),
    "near proof": (0, 4, 8, 99),  # It doubts one card short of proof, on a pile up to this.
    "whim": (0.0, 0.03, 0.1, 0.3),
    "big claim": (99, 3, 2),  # It doubts claims of so many cards.
    "guard": (0, 1, 2, 3, 5),  # It doubts players who are left with so few cards.
    "chase": (0.0, 0.33, 0.7, 1.0),  # With this chance it doubts whoever has the fewest cards.
    "wary up to pile": (99, 10, 5),  # The four rules above hold only on a pile up to this.
    "fish": (0, 2, 4, 6, 10),  # It doubts in order to take a pile of no more than this.
    "gaps": (2, 1, 3, 4, 0),  # It fishes only while so many ranks on its way out are missing.
    "seize": (0, 1, 2, 4, 13),  # With so few ranks in hand, it doubts in order to name the next.
}
HONEST: Recipe = {rule: choices[0] for rule, choices in CHOICES.items()}
FISHER: Recipe = HONEST | {"fish": 6, "name": "quickest way out"}


def varied(recipe: Recipe, changes: int, rng: random.Random) -> Recipe:
    return recipe | {rule: rng.choice(CHOICES[rule]) for rule in rng.sample([*CHOICES], changes)}


class RecipeBot:
    def __init__(self, rng: random.Random, recipe: Recipe) -> None:
        self._rng = rng
        self._recipe = recipe
        self._in_pile: list[Card] = []  # It knows its own cards in the pile, and those shown.
        self._taken: dict[int, list[Card]] = {}  # It knows which seat picked such cards up.

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if isinstance(event, Played) and event.cards:
            self._in_pile += event.cards
        elif isinstance(event, Played) and event.seat in self._taken:
            taken = self._taken[event.seat]
            self._taken[event.seat] = [card for card in taken if rank_of(card) != event.rank]
        elif isinstance(event, Doubted) and event.seat != view.seat:
            self._in_pile += event.cards
        elif isinstance(event, PickedUp | Cleared):
            if isinstance(event, PickedUp) and event.picker != view.seat:
                self._taken[event.picker] = self._taken.get(event.picker, []) + self._in_pile
            self._in_pile = []

    def move(self, view: SeatView) -> Play | Skip:
        recipe = self._recipe
        game = view.game
        rank = game.rank if game.rank is not None else self._name(view)
        true = view.holding(rank)
        spare = self._spare(view, rank)
        if not spare:
            true += view.jokers
        if view.may_skip and not true and self._rng.random() < recipe["skip"]:
            return Skip()
        count = max(1, len(true))
        if (
            self._rng.random() < recipe["pad" if true else "bluff"]
            and count < min(recipe["up to cards"] * game.rules.deck_count, len(view.hand) - 1)
            and game.pile_size <= recipe["up to pile"]
            and not (recipe["only if useful"] and _way_out(view, rank, 1) >= _way_out(view, rank))
        ):
            count += 1
        return Play((*true, *spare)[: min(count, view.most_cards)], rank)

    def doubts(self, view: SeatView) -> bool:
        recipe = self._recipe
        game = view.game
        claim = game.pile[-1]
        pile = game.pile_size
        left = game.counts[claim.seat]
        unaccounted = most_true(game.rules) - self._accounted_for(view, claim) - claim.count
        if not left or unaccounted < 0 or (unaccounted == 0 and pile <= recipe["near proof"]):
            return True
        if pile <= recipe["wary up to pile"] and (
            self._rng.random() < recipe["whim"]
            or claim.count >= recipe["big claim"] * game.rules.deck_count
            or left <= recipe["guard"]
            or (self._rng.random() < recipe["chase"] and left == min(filter(None, game.counts)))
        ):
            return True
        if game.rules.sequence == "flexible" and game.turn == view.seat:
            return len(set(map(rank_of, view.hand))) <= recipe["seize"] or self._fishes(view)
        return self._fishes(view)

    def _fishes(self, view: SeatView) -> bool:
        game = view.game
        if game.pile_size > self._recipe["fish"] or game.rank is None:
            return False
        wait = game.turns_before(view.seat)
        gaps: int = self._recipe["gaps"]
        return _way_out(view, (game.rank + wait * game.rules.rank_step) % CYCLE)[1] >= gaps

    def _accounted_for(self, view: SeatView, claim: Played) -> int:
        proof = self._recipe["proof"]
        known = [] if proof == "none" else [*view.hand]
        if proof in ("own plays", "counting"):
            known += self._in_pile
        if proof == "counting":
            known += [c for seat, cards in self._taken.items() if seat != claim.seat for c in cards]
        counts = tally(tuple(set(known) if view.game.rules.deck_count == 1 else known))
        return min(counts[claim.rank], copies(view.game.rules)) + counts[WILD]

    def _name(self, view: SeatView) -> Rank:
        hand = tally(view.hand)
        ranks = [rank for rank in view.game.ranks if hand[rank]]
        if not ranks:
            ranks = list(view.game.ranks)
        if self._recipe["name"] == "quickest way out" and view.game.rules.rank_step:
            return min(ranks, key=lambda rank: sum(_way_out(view, rank)))
        if self._recipe["name"] == "rarest":
            return min(ranks, key=hand.__getitem__)
        return max(ranks, key=hand.__getitem__)

    def _spare(self, view: SeatView, rank: Rank) -> list[Card]:
        if self._recipe["discard"] == "any":
            cards = false_cards(view, rank)
            return self._rng.sample(cards, len(cards))
        if self._recipe["discard"] == "loneliest":
            return loneliest(view, rank)
        return needed_last(view, rank)


def _way_out(view: SeatView, rank: Rank, shed: int = 0) -> tuple[int, int]:
    """Counts the turns and the lies that the hand, less `shed` cards, takes if played honestly."""
    hand = tally(view.hand)
    left = len(view.hand) - shed
    turns = 0
    gaps = 0
    step = round_step(view.game)
    if not step:
        step = 1
    for due in ranks_due(rank, step):
        if left <= 0:
            break
        turns += 1
        gaps += 0 if hand[due] else 1
        left -= max(1, hand[due])
    return turns, gaps


class Search:
    """A search keeps recipes, gives most games to those that may be best, and breeds from them."""

    def __init__(self, rng: random.Random, size: int = 24) -> None:
        self._rng = rng
        self.recipes = [varied((HONEST, FISHER)[n % 2], n // 4, rng) for n in range(size)]
        self._wins = [0.0] * size
        self._games = [0.0] * size

    def pick(self) -> int:
        """Picks the recipe to try next, by Thompson sampling."""
        draws = [
            self._rng.betavariate(wins + 2, games - wins + 8)
            for wins, games in zip(self._wins, self._games, strict=True)
        ]
        return draws.index(max(draws))

    def record(self, recipe: int, won: bool) -> None:
        self._wins[recipe] += won
        self._games[recipe] += 1

    def ranking(self) -> list[int]:
        """Ranks the recipes, best first. A lucky few games count for little."""
        shares = [(w + 6) / (g + 40) for w, g in zip(self._wins, self._games, strict=True)]
        return sorted(range(len(shares)), key=lambda recipe: -shares[recipe])

    def breed(self, memory: float = 1.0) -> None:
        """Replaces the worst recipe. Against a player who changes, old results should fade."""
        ranking = self.ranking()
        parent = self.recipes[self._rng.choice(ranking[:4])]
        worst = ranking[-1]
        self.recipes[worst] = varied(parent, self._rng.randint(1, 3), self._rng)
        self._wins[worst] = 0.0
        self._games[worst] = 0.0
        self._wins = [wins * memory for wins in self._wins]
        self._games = [games * memory for games in self._games]
