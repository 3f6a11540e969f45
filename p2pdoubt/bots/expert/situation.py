"""A situation is the table as the expert sees it at one decision, in numbers near 0 to 1."""

import math
from typing import Final

from p2pdoubt.bots.expert.memory import Memory
from p2pdoubt.bots.expert.odds import at_least
from p2pdoubt.bots.expert.plan import HASTY, PATIENT, Planner, best_exit, ranks_held
from p2pdoubt.bots.expert.race import Runner, threat
from p2pdoubt.bots.hands import CYCLE, copies, tally
from p2pdoubt.rules.cards import WILD, Rank
from p2pdoubt.rules.moves import SeatView

_RIVALS_FOLLOWED: Final = 3
_SOONER: Final = [0.94**turn for turn in range(CYCLE)]  # A short plan goes wrong less often.


class Situation:
    def __init__(self, view: SeatView, memory: Memory) -> None:
        game = view.game
        self.view = view
        self.game = game
        self.rules = game.rules
        self.memory = memory
        self.hand = tally(view.hand)
        self.pile = game.pile_size
        self.copies = copies(game.rules)
        self.rank_step = game.rules.rank_step
        self._near = game.rules.ranks == "near"
        self.others = list(game.left_of(view.seat)[:-1])  # The others are in playing order.
        self._places = {seat: place for place, seat in enumerate([view.seat, *self.others])}
        by_size = sorted(self.others, key=game.counts.__getitem__)
        self.rivals = [seat for seat in by_size if game.team(seat) != game.team(view.seat)]
        self.mates = [seat for seat in by_size if seat not in self.rivals]
        self.known = memory.cards.most_known(self.rivals)
        self.planner = Planner(game, self.known, min(0.8, memory.habits.hunch))
        self._runners: dict[int, Runner] = {}
        self.features = self._of_rules() + self._of_standing() + self._of_habits()

    def runner(self, seat: int) -> Runner:
        if seat not in self._runners:
            self._runners[seat] = Runner(self.memory, seat, self.game.counts[seat])
        return self._runners[seat]

    def wait(self, first: int, seat: int) -> int:
        """Returns how many turns come before this seat's, if `first` plays next."""
        return (self._places[seat] - self._places[first]) % len(self._places)

    def due(self, first: int, rank: Rank, seat: int) -> Rank:
        """Returns the seat's next rank, if `first` plays `rank` next."""
        return (rank + self.rank_step * self.wait(first, seat)) % CYCLE

    def race(self, first: int, rank: Rank) -> tuple[list[float], list[float]]:
        """Returns the chance that no rival is out before each of my turns, and the features."""
        in_time = _SOONER[:]
        rows = []
        for seat in self.rivals[:_RIVALS_FOLLOWED]:
            exits, row = self.prospects(self.runner(seat), first, rank)
            ahead = self.wait(first, seat) < self.wait(first, self.view.seat)
            rows.append([*row, float(ahead)])
            still_in = 1.0
            for turn, chance in enumerate(exits):
                in_time[turn] *= still_in - chance if ahead else still_in
                still_in -= chance
        rows.sort(reverse=True)
        runner_up = rows[1][:3] if len(rows) > 1 else [0.0] * 3
        mate = [0.0] * 3
        if self.mates:
            mate = self.prospects(self.runner(self.mates[0]), first, rank)[1][:3]
        return in_time, [*rows[0], *runner_up, *mate, in_time[2], in_time[5], in_time[9]]

    def prospects(self, runner: Runner, first: int, rank: Rank) -> tuple[list[float], list[float]]:
        """Returns another player's exits, and their features."""
        due = self.due(first, rank, runner.seat)
        exits = runner.exits(due, self.planner.step)
        blank = runner.blanks[WILD]
        out_next = 0.0
        for claim in self._claims(due):
            blank *= runner.blanks[claim]
            if 0 < runner.size <= self.copies:
                out_next += at_least(self.memory.cards.holding(runner.seat, claim), runner.size)
        out_next = min(out_next, 1 - blank)
        few = 2 / (1 + runner.size)
        few_ranks = 2 / (1 + runner.ranks_held)
        return exits, [threat(exits), out_next, few, few_ranks, blank, runner.blunders]

    def way_out(self, hand: list[int], rank: Rank, in_time: list[float]) -> list[float]:
        """Returns the features of a hand of mine, with `rank` due on my next turn."""
        size = sum(hand)
        step = self.planner.step
        exits = self.planner.exits(hand, rank)
        turn, value = best_exit(exits, in_time)
        gaps = 0
        if step:
            gaps = sum(not hand[(rank + ahead * step) % CYCLE] for ahead in range(turn))
        return [
            math.sqrt(value),
            best_exit(exits, HASTY)[1],
            best_exit(exits, PATIENT)[1],
            turn / CYCLE,
            gaps / 5,
            math.sqrt(size) / 5,
            2 / (1 + ranks_held(hand)),
            hand.count(1) / 8,
            *self._cover(hand, rank),
        ]

    def _cover(self, hand: list[int], rank: Rank) -> list[float]:
        """Says whether I can tell the truth on my next turn, and on the two after it."""
        if self._near:  # The rank will have wandered by my next turn.
            true = [
                float(any(hand[claim] for claim in self._claims(rank + drift)))
                for drift in (-2, -1, 0, 1, 2)
            ]
            return [true[2], (true[1] + true[3]) / 2, (true[0] + true[4]) / 2]
        return [float(hand[(rank + turn * self.planner.step) % CYCLE] > 0) for turn in range(3)]

    def _claims(self, rank: Rank) -> list[Rank]:
        if self._near:
            return [(rank - 1) % CYCLE, rank % CYCLE, (rank + 1) % CYCLE]
        return [rank]

    def _of_rules(self) -> list[float]:
        rules = self.rules
        cards_out_of_the_game = self.memory.cards.sizes[self.view.seat]
        return [
            2 / (1 + len(self.others)),
            float(len(self.others) == 1),
            float(rules.deck_count - 1),
            float(rules.ranks == "near"),
            float(rules.ranks == "same"),
            float(rules.sequence == "flexible"),
            float(rules.lead == "winner"),
            float(rules.skip),
            float(rules.jokers),
            float(rules.places),
            len(self.mates) / len(self.others),
            1 / min(rules.largest_play, 4),
            cards_out_of_the_game / (CYCLE * self.copies),
        ]

    def _of_standing(self) -> list[float]:
        game = self.game
        limit = self.rules.max_plays
        ours = min([game.counts[seat] for seat in [self.view.seat, *self.mates]])
        lead = math.tanh((game.counts[self.rivals[0]] - ours) / 4)
        rounds = (limit - game.plays) / (len(self.others) + 1) if limit else math.inf
        return [
            lead,
            math.exp(-rounds / 6),
            math.exp(-rounds / 1.5),
            lead * math.exp(-rounds / 3),
            math.sqrt(self.pile) / 5,
            2 / (2 + self.pile),
            self.hand[WILD] / 2,
            10 / (10 + game.plays),  # This says how little the habits rest on.
        ]

    def _of_habits(self) -> list[float]:
        habits = self.memory.habits
        return [
            habits.hunch,
            habits.doubts.guess(0.18, 6),
            habits.my_lies_caught.guess(0.25, 2),
            habits.my_truths_doubted.guess(0.1, 3),
            habits.last_plays_doubted.guess(0.9, 1),
            habits.shown_lying[self.view.seat].guess(0.5, 2),
            sum([self.memory.liars[seat].boldness for seat in self.rivals]) / len(self.rivals),
        ]
