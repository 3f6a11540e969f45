"""One whole game with real cards and proofs, under faults drawn from a seed."""

import itertools
from collections import Counter
from dataclasses import replace

from p2pdoubt.api.commands import AnswerVote, Leave, LetBotPlay, Pause, Say
from p2pdoubt.api.views import Ending, Stage
from p2pdoubt.protocol.ledger.chain import seat_mask
from p2pdoubt.protocol.wire.messages import VOTE, Place
from p2pdoubt.rules.events import Cleared, Dealt, Removed
from p2pdoubt.rules.moves import Resign
from tests.random_games import random_table
from tests.sim.world import AUTO, WATCHER, World

_FAULTY_FOR_S = 40


def random_rules(rng, seats):
    """Random rules, as keywords. Games are cut short, since each play costs real proofs."""
    while True:
        for_seats, rules = random_table(rng, max_plays=(8, 15, 25, 60), most_seats=5)
        if for_seats == seats:
            decks = rules.decks if rng.random() < 0.2 else None
            return vars(replace(rules, decks=decks, doubt_time=rng.choice([0.5, 2])))


def has_ended(machine):
    """One that resumes in the rematch's lobby has only its record to show for the game."""
    mine = machine.credentials
    went_on = machine.record and mine and mine.number > 1
    return machine.result or went_on or machine.participant.closed or not (machine.alive or mine)


class FaultyGame:
    """One game of bots, the faults that strike it, and the checks on how it ends."""

    def __init__(self, seed, world_class=World):
        world = world_class(seed, pace=0.6)
        rng = world.rng
        self.world = world
        self.rng = rng
        people, bots = rng.choice([(2, 0), (3, 0), (3, 0), (4, 0), (5, 0), (3, 1), (2, 2)])
        role = replace(AUTO, opens_cards=True, drop_after=rng.choice([0, 2, 5, 20, 60, 60]))
        self.machines = world.table(people, role, bots, **random_rules(rng, people + bots))
        # In a calm game nothing fails, and people only dawdle, talk, pause and resign.
        self.calm = rng.random() < 0.2
        self.dawdlers = set()
        has_liar = people > 2 and not self.calm and rng.random() < 0.3
        self.liar = rng.choice(self.machines) if has_liar else None
        self.honest = [machine for machine in self.machines if machine is not self.liar]
        world.liars = {self.liar}
        self.watcher = world.join(WATCHER) if rng.random() < 0.2 else None
        self.seats = {}
        for machine in self.machines:
            self.seats.update(machine.participant.live_game.seats)
        self.lied = False
        self.lost = set()
        self.faults = Counter()
        world.slowest = rng.choice([0.01, 0.3, 1.5])
        world.duplication = rng.choice([0, 0.2])

    def run(self):
        world = self.world
        rng = self.rng
        end = world.now + _FAULTY_FOR_S
        while world.now < end and not self._ended():
            self._fault()
            pause = world.now + rng.choice([0.02, 0.3, 2, 6]) * rng.random()
            world.until(lambda pause=pause: self._check_agreement() or world.now >= pause)
        world.slowest = 0.01
        world.heal()
        if self.liar and self.lied:
            world.wait(5)
            self._lose(self.liar)
        for machine in self.machines:
            machine.crash_at_next_write = False
            self._resume(machine)
        world.until(lambda: self._check_agreement() or self._ended(), patience=900)
        world.wait(12)
        self._check_outcome()
        return self

    def _fault(self):
        kinds = [self._crash, self._crash, self._resume, self._resume, self._sleep, self._split]
        kinds += [self._cut, self._heal, self._heal, self._propose]
        if self.rng.random() < 0.3:
            kinds += [self._lose, self._quit]
        if self.liar:
            kinds += [self._two_faces, self._lying_vote, self._rogue_proposal]
        manners = [self._dawdle, self._talk, self._pause, self._resign]
        fault = self.rng.choice(manners if self.calm else kinds * 2 + manners)
        self.faults[fault.__name__.strip("_")] += 1
        fault(self.rng.choice(self.machines))

    def _ask(self, machine, command):
        if machine.alive and not machine.asleep:
            machine.send(command)

    def _dawdle(self, machine):
        """A person takes the seat over, and thinks for minutes."""
        self.dawdlers.add(machine)
        self._ask(machine, LetBotPlay(None))
        back_at = self.world.now + self.rng.choice([10, 30, 70, 150])
        self.world.at(back_at, lambda: self._hand_back_to_the_bot(machine))

    def _hand_back_to_the_bot(self, machine):
        if machine.alive:
            machine.send(LetBotPlay())

    def _talk(self, machine):
        self._ask(machine, Say("I doubt it"))

    def _pause(self, machine):
        self._ask(machine, Pause())
        other = self.rng.choice(self.machines)
        self.world.at(
            self.world.now + 30 * self.rng.random(), lambda: self._ask(other, Pause(False))
        )

    def _resign(self, _):
        for machine in self.machines:
            if machine.game and machine.game.may_resign and self.rng.random() < 0.3:
                self._ask(machine, Resign())

    def _crash(self, machine):
        if machine.alive and not machine.result:
            machine.crash_at_next_write = True
            if self.rng.random() < 0.3:
                machine.crash()

    def _resume(self, machine):
        if not machine.alive and machine.credentials and machine not in self.lost:
            machine.asleep = False
            machine.resume()

    def _sleep(self, machine):
        machine.asleep = True

    def _split(self, machine):
        self.world.split([machine, self.rng.choice(self.machines)])

    def _cut(self, machine):
        self.world.blocked.add(frozenset((machine, self.rng.choice(self.machines))))

    def _heal(self, machine):
        self.world.heal()

    def _propose(self, _):
        """Every laptop proposes at once to go on without whoever seems away to it."""
        for machine in self.machines:
            if machine.alive and not machine.asleep and machine.game and machine.game.away:
                machine.send(AnswerVote(tuple(machine.game.away), True))

    def _lose(self, machine):
        self.lost.add(machine)
        if machine.alive:
            machine.crash()

    def _quit(self, machine):
        if machine.alive and not machine.asleep:
            self.lost.add(machine)
            machine.send(Leave())

    def _tell_two_stories(self, one, other):
        peers = self.rng.sample(self.honest, len(self.honest))
        self.liar.inject(one, peers[:1])
        self.liar.inject(other, peers[1:])
        self.lied = True

    def _liar_can_act(self):
        return self.liar.alive and not self.liar.asleep and self.liar.participant.live_game

    def _two_faces(self, _):
        liar = self.liar
        if self._liar_can_act() and liar.ledger.tip.state.stage is Stage.CALL:
            self._tell_two_stories(liar.sign(["call", True]), liar.sign(["call", False]))

    def _lying_vote(self, _):
        liar = self.liar
        if self._liar_can_act() and liar.ledger.proposals:
            proposal = list(liar.ledger.proposals.values())[-1]
            place = Place(liar.ledger.game, proposal.round, proposal.head, liar.seat)
            self._tell_two_stories(*(liar.sign(yes, proposal.slot, place) for yes in (True, False)))

    def _rogue_proposal(self, _):
        """Proposes any seats at any head, perhaps with a false round for voters to repeat."""
        liar = self.liar
        rng = self.rng
        if self._liar_can_act():
            ledger = liar.ledger
            place = ledger.place(liar.seat, rng.choice(ledger.path[-3:]))
            place = replace(place, round=place.round + (rng.random() < 0.2))
            seats = [s for s in ledger.tip.state.remaining if s != liar.seat and rng.random() < 0.5]
            slot = (VOTE, ledger.last_attempt + 1, liar.seat, seat_mask(seats))
            liar.inject(liar.sign(True, slot, place))
            self.lied = True

    def _ended(self):
        return all(has_ended(machine) for machine in self.honest if machine not in self.lost)

    def _pairs_that_keep_each_other(self):
        dealt = [machine for machine in self.honest if machine.participant.live_game]
        for one, other in itertools.combinations(dealt, 2):
            kept = one.seat in other.ledger.tip.state.remaining
            if kept and other.seat in one.ledger.tip.state.remaining and one.alive and other.alive:
                yield one, other

    def _check_agreement(self):
        if self.lied:
            return
        for one, other in self._pairs_that_keep_each_other():
            depth = min(one.ledger.tip.round, other.ledger.tip.round)
            assert one.ledger.path[depth].head == other.ledger.path[depth].head, "a fork"

    def _check_outcome(self):
        assert all(sender is self.liar for sender, _ in self.world.cut_for_cause)
        for machine in [*self.honest, *filter(None, [self.watcher])]:
            if machine.result and machine.result.cheat is not None:
                assert self.lied, "a cheat was named in an honest game"
                assert machine.result.cheat == self.liar.seat, "an honest seat was accused"
            if machine.participant.live_game:
                self._check_cards(machine)
        if self.calm:
            for machine in self.machines:
                removed = machine.ledger.tip.state.game.removed
                gone = {other for other in self.machines if other.seat in removed}
                assert gone <= self.dawdlers, "a laptop that owed nothing was removed"
        for one, other in self._pairs_that_keep_each_other():
            results = [machine.result for machine in (one, other)]
            if all(result and result.ending is Ending.FINISHED for result in results):
                assert results[0].head == results[1].head, "two endings"
        for machine in (m for m in self.honest if m.result and m.record):
            replay = machine.replay()
            if machine.result.ending is not Ending.REMOVED:
                assert replay.result.ending is machine.result.ending
                assert replay.result.cheat == machine.result.cheat
            return

    def _check_cards(self, machine):
        """Reads every hand, to check that no card is made, and none is lost but by the rules."""
        seats = self.seats
        in_play = 0
        for state in (block.state for block in machine.ledger.path):
            game = state.game
            for event in state.events:
                if isinstance(event, Dealt):
                    in_play = len(game.holders(game.dealer))
                elif isinstance(event, Removed):
                    in_play -= event.cards
                elif isinstance(event, Cleared):
                    in_play -= event.count
            if not state.hands or state.stage is Stage.OVER:
                continue
            cards = Counter()
            for index in game.remaining:
                assert len(state.hands[index]) == game.counts[index]
                cards.update(seats[index].view(state).hand)
            for play in game.pile:
                cards.update(seats[play.seat].sees(play, state, state).cards)
            assert cards.total() == in_play, "cards were made or lost"
            assert max(cards.values()) <= game.rules.deck_count, "a card was copied"


def run(seed):
    game = FaultyGame(seed).run()
    endings = {m.result.ending.value for m in game.honest if m.result}
    return Counter(f"ended {ending}" for ending in endings) + game.faults
