"""Whole games seen with every card face up, to count what would look silly at a table."""

import random
from collections import Counter

from p2pdoubt.bots.hands import most_true, tally
from p2pdoubt.programs.bot_game import MOST_PLAYS, BotGame
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.game import Phase

OPENING = 12  # plays


class Watched(BotGame):
    """One game, played to its end. Each player makes a bot from a source of chance."""

    def __init__(self, players, rules, seed):
        rng = random.Random(seed)
        super().__init__([player(random.Random(rng.random())) for player in players], rules)
        self.opening = []  # whether each of its plays was doubted
        self.out_on_a_lie = 0
        self.out_on_a_plain_lie = 0  # which a rival's hand disproved
        self._positions = Counter()
        self.deal(rng.randrange(len(players)), rng)
        while self.game.phase is not Phase.OVER and self.game.plays < MOST_PLAYS:
            self.step()

    @property
    def most_returns(self):
        """How often the commonest position came round."""
        return max(self._positions.values())

    def step(self):
        game = self.game
        if game.phase is Phase.PLAY:
            hands = tuple(tuple(tally(hand)) for hand in self.hands)
            self._positions[hands, game.turn, game.ranks, game.passed] += 1
        play = self.pile[-1] if game.phase is Phase.CALL else None
        super().step()
        if play:
            self._count(game, play, doubted=self.game.phase is Phase.SHOW)

    def _count(self, game, play, doubted):
        if play.play <= OPENING:
            self.opening.append(doubted)
        if not doubted and not game.counts[play.seat] and is_lie(play.cards, play.rank):
            views = map(self.view, game.callers)
            held = max(len(view.holding(play.rank) + view.jokers) for view in views)
            self.out_on_a_lie += 1
            self.out_on_a_plain_lie += held + play.count > most_true(game.rules)
