"""An evening of whole laptops, of which one is modified and lives to the end.

The rogue has real keys, with a bot or without. By the seed it delays, withholds and replays on each
link, and signs any well-formed vote, board, farewell or remark. Every check is on for the others.
"""

from collections import Counter
from dataclasses import replace
from itertools import permutations

from p2pdoubt.api.commands import AlwaysOpen, AnswerVote, Asleep, Leave, Pause, Rematch
from p2pdoubt.api.views import Ending
from p2pdoubt.node.effects import DropJournal, OpenJournal
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Pass, Play
from tests.sim.rogue_tricks import Rogue
from tests.sim.world import AUTO, PERSON, World

RULES = HouseRules(max_plays=3)
_PATIENCE_S = 900
_FAULTY_FOR_S = 40
_NEWS_SPREADS_WITHIN_S = 20


class RogueEvening:
    """One game and its rematch with a rogue at the table, and the checks on the honest."""

    def __init__(self, seed):
        world = World(seed)
        rng = world.rng
        self.world = world
        self.rng = rng
        self.stats = Counter()
        count, bots = rng.choice([(2, 1), (3, 0), (3, 1), (4, 0), (4, 1), (4, 1)])
        rogue_at = 0 if bots and count > 2 else rng.randrange(count)
        self.machines = self._gather(count, bots, rogue_at)
        self.rogue = Rogue(self.machines[rogue_at], rng)
        self.honest = [machine for machine in self.machines if machine is not self.rogue.machine]
        world.liars = {self.rogue.machine}
        self.leavers = set()
        self.proposals_seen = set()
        self.dealt_at = world.now
        self.agreed_on_pausing_at = world.now
        world.slowest = rng.choice([0.002, 0.002, 0.3])
        world.lags = {link: rng.choice([0, 0.05]) for link in permutations(self.honest, 2)}
        for machine in self.honest:
            machine.send(AlwaysOpen(True))
            self._watch_the_journal(machine)

    def _gather(self, count, bots, rogue_at):
        world = self.world
        rng = self.rng
        machines = []
        has_a_person = False
        for place in range(count):
            role = rng.choice([PERSON, replace(PERSON, drop_after=5), AUTO])
            if place == rogue_at:
                role = AUTO
            elif not has_a_person:
                role = PERSON
                has_a_person = True
            if machines:
                machines.append(world.join(role))
                world.until(lambda: machines[-1].is_seated)
            else:
                machines.append(world.host(role, RULES, count + bots, bots))
        world.until(lambda: all(machine.game and machine.game.hand for machine in machines))
        return machines

    def _watch_the_journal(self, machine):
        store = machine.store

        def checked(effects):
            live_game = machine.participant.live_game
            is_wiped = any(isinstance(each, DropJournal | OpenJournal) for each in effects)
            if live_game and not machine.participant.lobby and is_wiped:
                carried = (p for p in live_game.ledger.proposals.values() if p.outcome)
                proof = live_game.ledger.over or any(live_game.me in p.seats for p in carried)
                assert proof or machine in self.leavers, "a journal is deleted without proof"
            return store(effects)

        machine.store = checked

    def run(self):
        rogue = self.rogue
        rng = self.rng
        if rogue.habit or rng.random() < 0.5:
            rogue.fall_silent()
        elif rng.random() < 0.5:
            rogue.split_the_ending()
        if rogue.habit and len(self.honest) > 2:
            turn = self.honest[0].game.game.turn
            self._leave(next((m for m in self.honest[1:] if m.seat == turn), self.honest[-1]))
        self._live_until(lambda: all(result_of(m) or not m.alive for m in self._stayers()))
        self._check_the_ending()
        self.world.wait(_NEWS_SPREADS_WITHIN_S)
        self._check_there_is_one_ending()
        self._rematch()
        return self.stats

    def _stayers(self):
        return [machine for machine in self.honest if machine not in self.leavers]

    def _leave(self, machine):
        self.leavers.add(machine)
        machine.send(Leave())

    def _live_until(self, done, patience_s=_PATIENCE_S):
        world = self.world
        rogue = self.rogue
        rng = self.rng
        start = self.world.now
        while not done():
            assert world.now < start + patience_s, "honest people cannot finish the game"
            if world.now < start + _FAULTY_FOR_S and rng.random() < 0.15:
                rng.choice([self._blip, self._blip, self._pause, self._nap, self._crash])()
            if rogue.machine.alive and rng.random() < 0.3:
                trick = (
                    rogue.farewell if rng.random() < rogue.weariness else rng.choice(rogue.tricks)
                )
                self.stats[trick.__name__] += 1
                trick()
            end = world.now + 1
            world.at(end, lambda: None)
            world.until(lambda end=end: self._keep_up_the_habit_until(end))
            for machine in self._stayers():
                self._be_a_person(machine, thinks=world.now < start + 15)
                self._check_nobody_honest_is_removed(machine)
            self._check_all_hear_a_pause()

    def _keep_up_the_habit_until(self, end):
        if self.rogue.habit:
            self.rogue.habit()
        return self.world.now >= end

    def _blip(self):
        self.world.split([self.rng.choice(self.honest)])
        self.world.at(self.world.now + 3.5, self.world.heal)

    def _pause(self):
        machine = self.rng.choice(self._stayers())
        if machine.alive and not machine.result:
            machine.send(Pause())
            self.world.at(self.world.now + self.rng.choice([5, 100]), lambda: self._go_on(machine))

    def _go_on(self, machine):
        if machine.alive and not machine.result:
            machine.send(Pause(False))

    def _nap(self):
        machine = self.rng.choice(self._stayers())
        if machine.alive and machine.role is not AUTO:
            machine.send(Asleep(True))
            self.world.at(self.world.now + 10, lambda: self._wake(machine))

    def _wake(self, machine):
        if machine.alive:
            machine.send(Asleep(False))

    def _crash(self):
        machine = self.rng.choice(self._stayers())
        if machine.alive and not machine.result:
            machine.crash()
            machine.resume()

    def _be_a_person(self, machine, thinks):
        """Answers as people would who sit in one room, and so know who is really there."""
        game = machine.game
        if not (machine.alive and game) or game.result or not game.may_vote:
            return
        strangers = {m.seat for m in (self.rogue.machine, *self.leavers)}
        if game.vote and game.vote.asking:
            about = {game.players[seat].run_by for seat in game.vote.seats}
            assert self._may_be_a_blip() or about <= strangers, "a friend is named as the cause"
            if about & strangers:
                machine.send(AnswerVote(tuple(about & strangers), True))
            else:
                machine.send(AnswerVote(tuple(about), False))
        elif late := strangers.intersection(game.late):
            machine.send(AnswerVote(tuple(late), True))
        elif game.my_turn and not (game.pause or thinks):
            machine.send(Play(game.hand[:1]))
        elif game.may_doubt and not game.pause:
            machine.send(Pass(game.game.plays))

    def _check_nobody_honest_is_removed(self, machine):
        """No honest laptop is removed or proposed for it, except by a short clock over a blip."""
        if machine.participant.live_game and machine.participant.live_game.roster.number == 1:
            removed = set(machine.ledger.tip.state.game.removed)
            innocent = {m.seat for m in self._still_playing()}
            has_a_short_clock = machine.role.drop_after is not None
            assert has_a_short_clock or not removed & innocent, "an honest laptop is removed"
            for key, proposal in machine.ledger.proposals.items():
                if proposal.proposer == machine.seat and key not in self.proposals_seen:
                    self.proposals_seen.add(key)
                    is_excused = has_a_short_clock and self._may_be_a_blip()
                    assert is_excused or not proposal.seats & innocent, "an honest laptop is blamed"

    def _may_be_a_blip(self):
        return self.world.now < self.dealt_at + _FAULTY_FOR_S + _NEWS_SPREADS_WITHIN_S

    def _still_playing(self):
        stayers = (m for m in self._stayers() if m.alive and m.game and not m.result)
        return [machine for machine in stayers if machine.game.number == 1]

    def _check_all_hear_a_pause(self):
        if len({machine.game.pause is None for machine in self._still_playing()}) < 2:
            self.agreed_on_pausing_at = self.world.now
        is_news = self.world.now < self.agreed_on_pausing_at + _NEWS_SPREADS_WITHIN_S
        assert is_news, "one laptop obeys a pause that another has not heard"

    def _check_there_is_one_ending(self):
        """The laptops that removed nobody heard of the same game, so they agree on its end."""
        last = [last_view_of_the_first_game(machine) for machine in self._stayers()]
        endings = {view.result.ending for view in last if view.result and not view.game.removed}
        assert not {Ending.FINISHED, Ending.CHEAT} <= endings, "a winner here and a cheat there"

    def _check_the_ending(self):
        rogues = self.rogue.machine.participant.live_game.seats
        assert all(sender is self.rogue.machine for sender, _ in self.world.cut_for_cause)
        for machine in self._stayers():
            result = result_of(machine)
            self.stats[f"ended {result.ending.value if result else 'apart'}"] += 1
            assert result or machine.role is AUTO, "a person's table closed"
            assert not result or result.cheat in (None, *rogues), "an honest seat was accused"
            if result and result.ending is Ending.REMOVED:
                ending = view_at_the_end(machine)
                alone = set(ending.game.remaining) - {ending.me}
                others = [m for m in self._stayers() if m.seat in alone and m.alive]
                assert all(removed_it(m, ending.me) for m in others), "one laptop ended a game"

    def _rematch(self):
        """Where an honest laptop is the first heir, no other's rules are dealt."""
        end = self.world.now + 20
        self._live_until(lambda: self.world.now >= end)
        here = [m for m in self._stayers() if m.alive and m.view.lobby]
        for machine in here:
            machine.send(Rematch())
        self.world.wait(20)
        first = self.machines[0]
        for machine in (m for m in here if m.game and m.game.number == 2):
            self.stats["rematches"] += 1
            dealt_in = first.key in machine.participant.live_game.roster.laptops
            if first in here and dealt_in:
                assert machine.game.game.rules.max_cards != 1, "the wrong heir dealt"


def last_view_of_the_first_game(machine):
    views = (update.view.game for update in reversed(machine.updates))
    return next(view for view in views if view and view.number == 1)


def view_at_the_end(machine):
    """A laptop that was removed goes on to follow the table, so its result is soon gone."""
    views = (update.view.game for update in reversed(machine.updates))
    return next((view for view in views if view and view.result), None)


def result_of(machine):
    if not machine.view.was_left_out:
        return machine.result
    view = view_at_the_end(machine)
    return view and view.result


def removed_it(machine, seat):
    return machine.game.number > 1 or seat in machine.ledger.tip.state.game.removed


def run(seed):
    return RogueEvening(seed).run()
