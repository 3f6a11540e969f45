"""Schedules in which the real removal policy casts every vote, and players think for minutes.

Time moves only when those who can reach each other have nothing more to say. Faults strike at any
step, so a vote is often cut off halfway.
"""

import math

from p2pdoubt.ledger.ledger import Ledger
from p2pdoubt.table.presence import AWAY_AFTER_S
from p2pdoubt.table.removal import RemovalPolicy
from p2pdoubt.table.stalls import Duties
from p2pdoubt.wire.messages import FAREWELL
from tests.sim.ledgers import Schedule, message

CLOCKS_S = 4
GRACE_S = 20
_LINGER_S = 15
_NOTICED_WITHIN_S = 3
_HEALS_WITHIN_S = 3000


def awaited(block):
    """As in a round of calls: the others' clocks start only once the next player has answered."""
    silent = tuple(seat for seat in block.state.authors if seat not in block.moves)
    return silent[:1] if silent == block.state.authors else silent


class TimedSchedule(Schedule):
    def __init__(self, seed, ledger_class=Ledger, policy_class=RemovalPolicy):
        super().__init__(seed, ledger_class)
        rng = self.rng
        self.now = 0.0
        self.policy_class = policy_class
        self.drop_after = [rng.choice([None, 0, 0, 5, 60]) for _ in self.seats]
        self.attended = [rng.random() < 0.5 for _ in self.seats]
        self.policies = [self.new_policy(seat) for seat in self.seats]
        self.island = [0 for _ in self.seats]  # those on one island reach each other
        self.heard_at = dict.fromkeys(self.links, 0.0)
        # In this round, how long the second of a pair has owed something or been out of reach.
        self.late_s = dict.fromkeys(self.links, 0.0)
        self.thinking = {}  # seat: the head, and when it moves there
        self.ended_at = {}
        self.faults_left = rng.choice([1, 3, 5, 8])
        self.noticed_at = 0.0  # when the network's latest change has been noticed by all
        self.busy = set(self.seats)  # those who may have something to do at this instant

    def new_policy(self, seat):
        ledger = self.ledgers[seat]
        duties = Duties(self.seats, awaited, lambda: ledger.tip.state.remaining, CLOCKS_S)
        policy = self.policy_class(ledger, duties, self.drop_after[seat])
        policy.attend(self.attended[seat])
        return policy

    def run(self):
        while self.faults_left and self.playing():
            self.settle()
            self.pass_time(self.rng.choice([3, 12, 30, 100]))
            self.perhaps_a_fault(0.4)
        self.faults_left, self.island = 0, [0 for _ in self.seats]
        self.dead |= {self.liar} - {None}
        give_up_at = self.now + _HEALS_WITHIN_S
        self.busy, self.noticed_at = set(self.seats), self.now + _NOTICED_WITHIN_S
        while self.playing():
            assert self.now < give_up_at, "the game does not end on a healed network"
            self.settle()
            for seat in self.playing() if self.lied else ():
                self.check(seat, settled=True)
            self.pass_time(30)
        return self.summary()

    def playing(self):
        return [seat for seat in self.seats if seat not in self.dead and seat not in self.ended_at]

    def reaches(self, one, other):
        return self.island[one] == self.island[other] and not (
            one in self.dead or other in self.dead
        )

    def settle(self):
        while self.busy:
            seat = self.rng.choice(sorted(self.busy))
            self.busy.remove(seat)
            if seat not in self.dead:
                self.work(seat)

    def work(self, seat):
        ledger, policy = self.ledgers[seat], self.policies[seat]
        logged, tip = len(ledger.log), ledger.tip
        for sender, theirs in enumerate(self.ledgers):
            news = sender != seat and self.sent[sender, seat] < len(theirs.log)
            if news and self.reaches(seat, sender):
                self.deliver(seat, sender, 10_000)
        voted = False
        while ballots := policy.decide(self.now):
            for place, slot, agree in ballots:
                self.check_vote(seat, slot[3] * agree)
                voted = ledger.add(message(place, slot, agree))
        if policy.left_behind:
            self.dead.add(seat)
        elif ledger.over:
            self.ended_at.setdefault(seat, self.now)
        elif self.has_made_up_its_mind(seat) and self.move(seat):
            self.busy.add(seat)
        if ledger.tip is not tip:
            self.check(seat)
            for other in self.seats if ledger.tip.removed != frozenset() else ():
                if other != seat and self.heard_at[seat, other] == self.now:
                    self.late_s[seat, other] = 0.0
        if len(ledger.log) > logged:
            self.busy.update(s for s in self.seats if s != seat and self.reaches(seat, s))
            self.perhaps_a_fault(0.35 if voted else 0.03)

    def has_made_up_its_mind(self, seat):
        tip = self.ledgers[seat].tip
        if seat in tip.moves or seat not in awaited(tip):
            return False
        if self.thinking.get(seat, (None,))[0] != tip.head:
            slow = self.faults_left and self.rng.random() < 0.2
            seconds = self.rng.choice([CLOCKS_S, CLOCKS_S, 40, 90, 300]) if slow else 0
            self.stats["long thoughts"] += seconds > CLOCKS_S
            self.thinking[seat] = tip.head, self.now + seconds
        return self.now >= self.thinking[seat][1]

    def pass_time(self, seconds):
        """Never past the moment when a player is due to move, or a silence is noticed."""
        due = (self.noticed_at, *(at for _, at in self.thinking.values()))
        seconds = min(
            seconds, min((at for at in due if at > self.now), default=math.inf) - self.now
        )
        self.now = now = self.now + seconds
        self.busy = {seat for seat in self.seats if seat not in self.dead}
        owing = {seat for seat in self.busy if self.owes(seat)}
        for seat in sorted(self.busy):
            away = {}
            for other in (other for other in self.seats if other != seat):
                if other in owing or not self.reaches(seat, other):
                    self.late_s[seat, other] += seconds
                if self.reaches(seat, other):
                    self.heard_at[seat, other] = now
                    if now > self.ended_at.get(other, now) + _LINGER_S:
                        self.policies[seat].went_on(other)
                elif now >= self.heard_at[seat, other] + AWAY_AFTER_S:
                    away[other] = self.heard_at[seat, other]
            unattended = [other for other in self.seats if not self.attended[other]]
            self.policies[seat].hear(away, unattended, now)
            self.ask_the_person(seat)

    def ask_the_person(self, seat):
        """People dither and refuse, but on a healed network they agree in the end."""
        if self.attended[seat] and (vote := self.policies[seat].question(self.now)):
            whim = self.rng.random() if self.faults_left else 1
            if vote.asking and whim > 0.2:
                self.policies[seat].answer(vote.seats, whim > 0.4, self.now)
        elif not self.attended[seat] and not self.faults_left and self.is_alone(seat):
            self.dead.add(seat)  # as a real laptop does after ten minutes

    def is_alone(self, seat):
        return self.dead >= set(self.ledgers[seat].tip.state.remaining) - {seat}

    def owes(self, seat):
        """By the seat's own ledger, not by what others make of it."""
        ledger = self.ledgers[seat]
        asked = any(seat not in {*p.votes, *p.seats} for p in ledger.proposals.values())
        return asked or ledger.over or (seat in awaited(ledger.tip) and not ledger.binding)

    def check_vote(self, seat, mask):
        if self.lied or not mask or self.ledgers[seat].left_behind_by():
            return
        for other in (other for other in self.seats if mask >> other & 1):
            here = self.heard_at[seat, other] == self.now and self.reaches(seat, other)
            idle = self.late_s[seat, other] < GRACE_S and self.keep_each_other(seat, other)
            assert not (here and idle), "a laptop that owes nothing is voted out"

    def perhaps_a_fault(self, chance):
        if self.faults_left and self.rng.random() < chance:
            self.faults_left -= 1
            faults = [self.cut_off, self.come_back, self.reboot, self.die, self.leave, self.lie]
            (fault,) = self.rng.choices(faults, [8, 6, 1, 1, 1, 4 * (self.liar is not None)])
            if (seat := self.rng.choice(self.seats)) not in self.dead:
                fault(seat)
                self.noticed_at = self.now + _NOTICED_WITHIN_S
                self.busy.update(self.seats)

    def cut_off(self, seat):
        self.island[seat] = self.rng.randint(1, 3)

    def come_back(self, seat):
        cut_off = [other for other in self.seats if self.island[other]]
        self.island[self.rng.choice(cut_off or [seat])] = 0

    def reboot(self, seat):
        self.restart(seat)
        self.policies[seat] = self.new_policy(seat)
        self.ended_at.pop(seat, None)

    def leave(self, seat):
        ledger = self.ledgers[seat]
        ledger.add(message(ledger.place(seat, ledger.path[0]), (FAREWELL,), None))
        for other in (other for other in self.seats if self.reaches(seat, other)):
            self.deliver(other, seat, 10_000)
        self.dead.add(seat)


def run(seed):
    return TimedSchedule(seed).run()
