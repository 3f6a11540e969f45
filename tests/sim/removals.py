"""Schedules in which the real policy casts every vote, and the real gossip delivers it.

Time moves only when those who can reach each other have nothing more to say. Faults strike at any
step, so a vote is often cut off halfway. The liar lives to the end, and every check stays on.
"""

import math
from collections import defaultdict, deque
from dataclasses import replace

from p2pdoubt.node.presence import AWAY_AFTER_S
from p2pdoubt.node.removal.policy import RemovalPolicy, VotingMode
from p2pdoubt.node.removal.waiting import GameFacts
from p2pdoubt.node.role import Role
from p2pdoubt.protocol.ledger.chain import seat_mask
from p2pdoubt.protocol.ledger.gossip import Gossip
from p2pdoubt.protocol.ledger.ledger import Ledger
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.messages import FAREWELL, VOTE, Place
from tests.sim.ledgers import GAME, Schedule, message

CLOCKS_S = 4
GRACE_S = 20
_LINGER_S = 15
_NOTICED_WITHIN_S = 3
_SOMEONE_LOOKS_AFTER_S = 600  # at a table with nobody at it, where the blame is unclear
_HEALS_WITHIN_S = 3000
# What a liar does all game long, beside its single lies.
HABITS = ("none", "none", "stalls", "refuses", "abstains")


def awaited(block):
    """Who holds a toy round up. As with calls, the others wait until the first has answered."""
    silent = tuple(seat for seat in block.state.authors if seat not in block.moves)
    return silent[:1] if silent == block.state.authors else silent


def voting_mode_of(role):
    return VotingMode(role.can_be_asked, role.acts_alone, role.drop_after)


class _Everything:
    def __contains__(self, _):
        return True


class TimedSchedule(Schedule):
    """A schedule with clocks, in which each seat is a laptop with a removal policy."""

    def __init__(self, seed, ledger_class=Ledger, policy_class=RemovalPolicy):
        super().__init__(seed, ledger_class)
        rng = self.rng
        self.now = 0.0
        self.policy_class = policy_class
        self.habit = rng.choice(HABITS)
        self.roles = [
            Role(attended=rng.random() < 0.5, drop_after=rng.choice([None, None, 0, 5, 60]))
            for _ in self.seats
        ]
        self.policies = {}
        self.gossips = {}
        self.in_flight = defaultdict(deque)  # by sender and receiver
        self.messages = {}  # by their bytes, since these have no signature to read
        for seat in self.seats:
            self.boot(seat)
        self.island = [0 for _ in self.seats]  # those on one island reach each other
        self.heard_at = dict.fromkeys(self.links, 0.0)
        # In this round, how long the second of a pair has owed something or been out of reach.
        self.late_s = dict.fromkeys(self.links, 0.0)
        self.agreed = defaultdict(set)  # whom each person has said to go on without
        self.thinking = {}  # seat: the head, and when it moves there
        self.ended_at = {}
        self.faults_left = rng.choice([1, 3, 5, 8])
        self.noticed_at = 0.0  # when the network's latest change has been noticed by all
        self.busy = set(self.seats)  # those who may have something to do at this instant

    def boot(self, seat):
        ledger = self.ledgers[seat]
        facts = GameFacts(self.seats, awaited, lambda: ledger.tip.state.remaining, CLOCKS_S)
        self.policies[seat] = self.policy_class(ledger, facts, voting_mode_of(self.roles[seat]))
        self.gossips[seat] = Gossip(ledger, bytes(8), self.seats)
        for other in self.gossips.keys() - {seat}:
            for one, peer in ((seat, other), (other, seat)):
                self.in_flight[one, peer].clear()
                self.gossips[one].link_down(peer)
                self.gossips[one].on_want(peer, b"", 0)

    def run(self):
        while self.faults_left and self.playing():
            self.settle()
            self.pass_time(self.rng.choice([3, 12, 30, 100]))
            self.perhaps_a_fault(0.4)
        self.faults_left = 0
        self.island = [0 for _ in self.seats]
        healed_at = self.now
        self.busy = set(self.seats)
        self.noticed_at = self.now + _NOTICED_WITHIN_S
        while self.playing():
            assert self.now < healed_at + _HEALS_WITHIN_S, "the game does not end"
            if self.now > healed_at + _SOMEONE_LOOKS_AFTER_S and self.blame_may_be_unclear():
                self.fetch_the_people()
            self.settle()
            if self.lied:
                for seat in self.playing():
                    self.check(seat, settled=True)
            if self.liar not in (None, *self.dead) and self.rng.random() < 0.3:
                self.propose_as_liar(self.rng.choice(self.seats), sham=self.habit == "stalls")
            self.pass_time(30)
        return self.summary()

    def blame_may_be_unclear(self):
        return self.liar is not None and (self.lied or self.habit != "stalls")

    def fetch_the_people(self):
        self.stats["people fetched"] += not all(role.attended for role in self.roles)
        self.roles = [replace(role, attended=True) for role in self.roles]
        for seat, policy in self.policies.items():
            policy.voting_mode = voting_mode_of(self.roles[seat])

    def playing(self):
        return [s for s in self.seats if s not in (self.liar, *self.dead, *self.ended_at)]

    def reaches(self, one, other):
        return self.island[one] == self.island[other] and not {one, other} & self.dead

    def settle(self):
        while self.busy:
            seat = self.rng.choice(sorted(self.busy))
            self.busy.remove(seat)
            if seat not in self.dead:
                self.work(seat)

    def send(self, seat):
        log = self.ledgers[seat].log
        self.messages.update((each.signed, each) for each in log)
        for send in self.gossips[seat].pump(0, (), _Everything()):
            self.in_flight[seat, send.peer].append(send.frame)

    def receive(self, seat, sender):
        gossip = self.gossips[seat]
        frames = self.in_flight[sender, seat]
        while frames:
            values = codec.unpack(frames.popleft())[2:]
            if gossip.heeds(sender):
                for signed in gossip.read_log(sender, values).news:
                    self.ledgers[seat].add(self.messages[signed])

    def work(self, seat):
        ledger = self.ledgers[seat]
        policy = self.policies[seat]
        voted = False
        logged = len(ledger.log)
        tip = ledger.tip
        for sender in self.seats:
            if sender != seat and self.in_flight[sender, seat] and self.reaches(seat, sender):
                self.receive(seat, sender)
        habit = self.habit if seat == self.liar else "none"
        while ballots := policy.decide(self.now):
            for place, slot, agree in ballots:
                if agree:
                    _, _, _, mask = slot
                    self.check_vote(seat, mask)
                is_answer = (place.head, slot) in ledger.proposals
                if habit == "none" or (is_answer and habit != "abstains"):
                    voted = ledger.add(message(place, slot, agree and habit != "refuses"))
        if policy.left_behind:
            removals = (p for p in ledger.proposals.values() if p.outcome)
            assert any(seat in p.seats for p in removals), "a seat is given up without proof"
            self.dead.add(seat)
        elif ledger.over:
            self.ended_at.setdefault(seat, self.now)
        elif habit != "stalls" and self.has_made_up_its_mind(seat) and self.move(seat):
            self.busy.add(seat)
        if ledger.tip is not tip:
            self.check(seat)
            is_only_a_restart = ledger.tip.removed == frozenset()
            for other in self.seats:
                is_heard = other != seat and self.heard_at[seat, other] == self.now
                if is_heard and not is_only_a_restart:
                    self.late_s[seat, other] = 0.0
        if len(ledger.log) > logged:
            self.spread(seat)
            self.perhaps_a_fault(0.35 if voted else 0.03)
        if seat not in self.dead and self.finish(seat):
            self.spread(seat)

    def spread(self, seat):
        self.send(seat)
        self.busy.update(s for s in self.seats if s != seat and self.reaches(seat, s))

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
        """Moves the clock, but never past when a player is due to move or a silence is noticed."""
        due = (self.noticed_at, *(at for _, at in self.thinking.values()))
        next_due = min((at for at in due if at > self.now), default=math.inf)
        seconds = min(seconds, next_due - self.now)
        self.now += seconds
        now = self.now
        self.busy = {seat for seat in self.seats if seat not in self.dead}
        owing = {seat for seat in self.busy if self.owes(seat)}
        unattended = [seat for seat in self.seats if not self.roles[seat].attended]
        for seat in sorted(self.busy):
            away = {}
            for other in (other for other in self.seats if other != seat):
                if other in owing or not self.reaches(seat, other):
                    self.late_s[seat, other] += seconds
                if self.reaches(seat, other):
                    self.heard_at[seat, other] = now
                    if now > self.ended_at.get(other, now) + _LINGER_S:  # it is in a later game
                        away[other] = self.ended_at[other] + _LINGER_S
                elif now >= self.heard_at[seat, other] + AWAY_AFTER_S:
                    away[other] = self.heard_at[seat, other]
            self.policies[seat].hear(away, unattended, unattended, now)
            self.ask_the_person(seat, away)

    def ask_the_person(self, seat, away):
        """People dither and refuse, but on a healed network they agree in the end."""
        policy = self.policies[seat]
        if not self.roles[seat].attended:
            others = set(self.ledgers[seat].tip.state.remaining) - {seat}
            if not self.faults_left and others <= away.keys() | policy.removers:
                self.dead.add(seat)  # A real laptop gives up so after ten minutes.
            return
        vote = policy.question(self.now)
        whim = self.rng.random() if self.faults_left else 1
        # No laptop here has a stand-in to give, so each that is asked for one does not obey.
        if whim > 0.2:
            policy.stand_ins.ask(policy.late - {seat}, self.now)
        if vote and vote.asking and whim > 0.2:
            self.answer(seat, vote.seats, whim > 0.4)
        elif whim == 1 and self.liar in policy.late:
            self.answer(seat, [self.liar], True)

    def answer(self, seat, seats, agree):
        self.policies[seat].answer(seats, agree, self.now)
        if agree:
            self.agreed[seat].update(seats)

    def owes(self, seat):
        """Whether a seat owes anything by its own ledger, whatever the others make of it."""
        ledger = self.ledgers[seat]
        policy = self.policies[seat]
        open_votes = list(ledger.undecided())
        asked = any(seat not in {*p.votes, *p.seats} for p in open_votes)
        refuses = any(at > self.now - 90 for at in policy._told_to_wait_at.values())
        moves = seat in awaited(ledger.tip) and not ledger.binding
        return asked or refuses or ledger.over or moves

    def check_vote(self, seat, mask):
        ledger = self.ledgers[seat]
        role = self.roles[seat]
        if seat == self.liar or not mask or ledger.left_behind_by():
            return
        for other in (s for s in self.seats if mask >> s & 1 and s not in ledger.farewells):
            has_no_clock = role.attended and role.drop_after is None
            assert not has_no_clock or other in self.agreed[seat], "a removal without consent"
            here = self.heard_at[seat, other] == self.now and self.reaches(seat, other)
            idle = self.late_s[seat, other] < GRACE_S and self.keep_each_other(seat, other)
            innocent = here and idle and other != self.liar and not self.has_word(seat, other, mask)
            assert not innocent, "a laptop that owes nothing is voted out"

    def has_word(self, seat, other, mask):
        """Whether a seat has a person's word to remove the other.

        That is its own person's or, with nobody at it, that of all the people who stay, if they are
        honest.
        """
        kept = (s for s in self.ledgers[seat].tip.state.remaining if not mask >> s & 1)
        people = (
            [seat] if self.roles[seat].attended else [s for s in kept if self.roles[s].attended]
        )
        return bool(people) and all(s != self.liar and other in self.agreed[s] for s in people)

    def perhaps_a_fault(self, chance):
        if self.faults_left and self.rng.random() < chance:
            self.faults_left -= 1
            faults = [self.cut_off, self.come_back, self.reboot, self.die, self.leave]
            lies = [self.lie, self.propose_as_liar] if self.liar not in (None, *self.dead) else []
            (fault,) = self.rng.choices(faults + lies, [8, 6, 1, 1, 1] + [4] * len(lies))
            if (seat := self.rng.choice(self.seats)) not in self.dead:
                fault(seat)
                self.spread(seat)
                self.noticed_at = self.now + _NOTICED_WITHIN_S
                self.busy.update(self.seats)

    def propose_as_liar(self, seat, sham=False):
        """Shows one seat a proposal. A `sham` removes nobody, and is only an excuse not to move."""
        ledger = self.ledgers[seat]
        rng = self.rng
        if seat == self.liar or seat in self.dead:
            return
        place = ledger.place(self.liar)
        if not sham and rng.random() < 0.15:
            place = Place(GAME, rng.randrange(5), rng.randbytes(32), self.liar)
        others = [] if sham else [s for s in ledger.tip.state.remaining if s != self.liar]
        seats = [s for s in others if rng.random() < (0.9 if s in self.dead else 0.3)]
        slot = (VOTE, ledger.last_attempt + 1, self.liar, seat_mask(seats))
        if not sham:
            self.lied = True
        self.stats["false proposals"] += ledger.add(message(place, slot, True))
        self.spread(seat)
        self.busy.add(seat)

    def cut_off(self, seat):
        self.island[seat] = self.rng.randint(1, 3)

    def come_back(self, seat):
        cut_off = [other for other in self.seats if self.island[other]]
        self.island[self.rng.choice(cut_off or [seat])] = 0

    def reboot(self, seat):
        self.restart(seat)
        self.boot(seat)
        self.ended_at.pop(seat, None)
        for other in self.seats:
            self.send(other)

    def leave(self, seat):
        ledger = self.ledgers[seat]
        ledger.add(message(ledger.place(seat, ledger.path[0]), (FAREWELL,), None))
        self.send(seat)
        for other in (other for other in self.seats if other != seat and self.reaches(seat, other)):
            self.receive(other, seat)
            self.spread(other)
        self.dead.add(seat)


def run(seed):
    return TimedSchedule(seed).run()
