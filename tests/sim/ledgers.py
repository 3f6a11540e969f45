"""The ledger alone, with no cards or signatures, so that schedules can be many.

Here honest seats vote at random within what the ledger allows, since safety must not rest on good
sense. `removals.py` gives them the real policy, and clocks.
"""

import itertools
import random
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from p2pdoubt.protocol.ledger.chain import seat_mask
from p2pdoubt.protocol.ledger.ledger import Ledger
from p2pdoubt.protocol.wire.messages import COUNTERSIGN, MOVE, VOTE, Message, Place, Violation

GAME = bytes(32)
_ROUNDS = 5


class _NoSignature:
    def sign(self, domain, payload):
        return bytes(64) + payload


def message(place, slot, body):
    return Message.sign(_NoSignature(), place, slot, body)


@dataclass(frozen=True)
class Toy:
    """A game with no cards, in which rounds for everyone alternate with rounds for one seat."""

    remaining: tuple
    done: int = 0

    @cached_property
    def authors(self):
        if self.done == _ROUNDS or len(self.remaining) < 2:
            return ()
        if self.done % 2 == 0:
            return self.remaining
        return (self.remaining[self.done % len(self.remaining)],)

    owes_checks = False

    def read(self, message, own, hurried):
        if message.author not in self.authors:
            raise Violation(message.author, "moved out of turn")

    def advance(self, said):
        return replace(self, done=self.done + 1)

    def without(self, seats):
        return replace(self, remaining=tuple(s for s in self.remaining if s not in seats))


class Schedule:
    """One ledger for each seat, and one seed's order of deliveries, moves, votes and faults."""

    def __init__(self, seed, ledger_class=Ledger):
        rng = random.Random(seed)
        self.rng = rng
        self.seats = range(rng.choice([3, 3, 3, 4, 4, 5]))
        self.new_ledger = lambda seat: ledger_class(GAME, Toy(tuple(self.seats)), [seat])
        self.ledgers = [self.new_ledger(seat) for seat in self.seats]
        self.links = list(itertools.permutations(self.seats, 2))
        self.sent = dict.fromkeys(self.links, 0)
        self.liar = rng.choice(self.seats) if rng.random() < 0.25 else None
        self.lied = False
        self.dead = set()
        self.stats = Counter()

    def run(self):
        rng = self.rng
        actions = [
            self.deliver,
            self.move,
            self.vote,
            self.propose,
            self.restart,
            self.die,
            self.lie,
        ]
        weights = [30, 10, 14, rng.choice([1, 3]), 0.5, 0.15, 1.5 if self.liar is not None else 0]
        for action in rng.choices(actions, weights, k=rng.choice([40, 90, 160])):
            seat = rng.choice(self.seats)
            if seat not in self.dead:
                action(seat)
                self.check(seat)
                self.finish(seat)
        return self.summary()

    def summary(self):
        self.stats["removals"] += any(n.removed for one in self.ledgers for n in one.path)
        self.stats["cheats named"] += any(one.evidence for one in self.ledgers)
        return self.stats

    def deliver(self, seat, sender=None, count=None):
        sender = self.rng.choice(self.seats) if sender is None else sender
        if sender == seat or sender in self.dead:
            return False
        start = self.sent[sender, seat]
        batch = self.ledgers[sender].log[start : start + (count or self.rng.choice([1, 2, 8]))]
        self.sent[sender, seat] += len(batch)
        for each in batch:
            self.ledgers[seat].add(each)
        return bool(batch)

    def move(self, seat):
        ledger = self.ledgers[seat]
        tip = ledger.tip
        if ledger.over or ledger.binding or seat not in tip.state.authors or seat in tip.moves:
            return False
        return ledger.add(message(ledger.place(seat), (MOVE,), self.rng.random()))

    def vote(self, seat):
        ledger = self.ledgers[seat]
        open_ = [
            p for p in ledger.proposals.values() if seat not in p.votes and seat not in p.seats
        ]
        if not open_:
            return False
        proposal = self.rng.choice(open_)
        willing = self.rng.random() < 0.9
        place = Place(GAME, proposal.round, proposal.head, seat)
        return ledger.add(message(place, proposal.slot, willing and ledger.may_agree(proposal)))

    def propose(self, seat):
        ledger = self.ledgers[seat]
        block = ledger.furthest()
        seats = {s for s in self.seats if s != seat and self.rng.random() < 0.3}
        slot = (VOTE, ledger.last_attempt + 1, seat, seat_mask(seats & set(block.state.remaining)))
        if not ledger.over and block.state.authors:
            ledger.add(message(ledger.place(seat, block), slot, True))

    def restart(self, seat):
        """Restarts a seat from its journal, less any tail after its own last message."""
        old = self.ledgers[seat]
        ledger = self.new_ledger(seat)
        synced = max((i + 1 for i, m in enumerate(old.log) if m.author == seat), default=0)
        kept = self.rng.randint(synced, len(old.log))
        for each in old.log[:kept]:
            assert ledger.add(each), "the journal does not replay"
        assert kept < len(old.log) or ledger.tip.head == old.tip.head, "resume went elsewhere"
        self.ledgers[seat] = ledger
        self.sent |= {link: 0 for link in self.links if seat in link}
        self.stats["restarts"] += 1

    def die(self, seat):
        self.dead.add(seat)

    def lie(self, seat):
        """Tells this seat something of the liar's choosing, whatever others were told."""
        ledger = self.ledgers[seat]
        rng = self.rng
        if seat == self.liar:
            return
        self.lied = True
        if ledger.proposals and rng.random() < 0.8:
            proposal = rng.choice(list(ledger.proposals.values()))
            place = Place(GAME, proposal.round, proposal.head, self.liar)
            ledger.add(message(place, proposal.slot, rng.random() < 0.7))
        elif self.liar in ledger.tip.state.authors:
            ledger.add(message(ledger.place(self.liar), (MOVE,), rng.random()))

    def finish(self, seat):
        """At its game's end a seat countersigns, and opens its key as soon as its ledger allows."""
        ledger = self.ledgers[seat]
        if not ledger.over or ledger.evidence:
            return False
        is_news = ledger.add(message(ledger.place(seat), (COUNTERSIGN,), None))
        if seat != self.liar and not ledger.may_play_on(self.seats):
            self.stats["keys opened"] += 1
            for other in (other for other in self.seats if other != self.liar):
                theirs = self.ledgers[other]
                assert theirs.over or other in theirs.farewells, "a key is opened early"
        return is_news

    def keep_each_other(self, one, other):
        return all(
            a in self.ledgers[b].tip.state.remaining for a, b in ((one, other), (other, one))
        )

    def check(self, seat, settled=False):
        mine = self.ledgers[seat]
        if seat == self.liar:
            return
        assert mine.evidence is None or mine.evidence.seat == self.liar, "an honest seat is accused"
        for other in (s for s in self.seats if s not in (seat, self.liar)):
            theirs = self.ledgers[other]
            depth = min(mine.tip.round, theirs.tip.round)
            have_parted = mine.path[depth].head != theirs.path[depth].head
            if have_parted and self.keep_each_other(seat, other):
                # Two faces can part two seats only until they compare notes.
                assert self.lied, "seats that keep each other disagree"
                unaware = not (mine.over or theirs.over or {seat, other} & self.dead)
                assert not (settled and unaware), "a liar parted two seats unnoticed"


def run(seed):
    return Schedule(seed).run()
